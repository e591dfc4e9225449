# Completion for fish. Commands and options come from the program's own --help, so that they cannot fall behind.

function __soaktop_commands
    set -l words (commandline -opc)
    $words[1] --help 2>/dev/null |
        string replace -rf '^  (?=(status|log|test|bench|review|replay|report|export|capture) ).{22}(.*)' '$1'\t'$2'
end

function __soaktop_options
    set -l words (commandline -opc)
    $words[1] (string match -r '^[a-z]+$' -- $words[2]) --help 2>/dev/null |
        string replace -rf '^  (?=(--[a-z-]+)).{22}(.*)' '$1'\t'$2'
end

function __soaktop_after
    set -l words (commandline -opc)
    test $words[-1] = $argv[1]
end

complete -c soaktop -n 'test (count (commandline -opc)) = 1' -f -a '(__soaktop_commands)'
complete -c soaktop -n 'string match -q -- "-*" (commandline -ct)' -f -a '(__soaktop_options)'
complete -c soaktop -n 'string match -q -- "--demo=*" (commandline -ct)' -l demo -f -a 'heatsink fan weak-supply cooled'
complete -c soaktop -n '__soaktop_after --plan' -f -a 'stability supply cooling'
complete -c soaktop -n '__soaktop_after bench' -f -a 'cpu matrix memory crypto disk'
complete -c soaktop -n '__soaktop_after --format' -f -a 'text csv jsonl'
complete -c soaktop -n '__soaktop_after --load' -f -a 'yes stress burn matrix memory disk'
complete -c soaktop -n '__soaktop_after --chart-theme' -f -a 'auto light dark'
complete -c soaktop -n '__soaktop_after --span' -f -a 'short medium long whole'
complete -c soaktop -n '__soaktop_after --theme' -f -a 'default light mono colorblind'
complete -c soaktop -n '__soaktop_after --duration' -f -a settle
complete -c soaktop -n '__soaktop_after --speed' -f -a max
