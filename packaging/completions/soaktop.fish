# Completion for fish. Commands and options come from the program's own --help, so that they cannot fall behind.

function __soaktop_commands
    set -l words (commandline -opc)
    $words[1] --help 2>/dev/null | sed -n '/^Commands:/,/^$/p' |
        string replace -rf '^  (?=([a-z]+) ).{22}(.*)' '$1'\t'$2'
end

function __soaktop_options
    set -l words (commandline -opc)
    $words[1] (string match -r '^[a-z]+$' -- $words[2]) --help 2>/dev/null |
        string replace -rf '^  (--[a-z0-9-]+)(?:\[=\S+| [A-Z]\S*)? +(.*)' '$1'\t'$2'
end

function __soaktop_at_value_of
    set -l words (commandline -opc)
    test $words[-1] = $argv[1]; or string match -q -- "$argv[1]=*" (commandline -ct)
end

# The items that a comma-separated list does not hold yet, each after those that it does.
function __soaktop_list
    set -l before (commandline -ct | string replace -r -- '^--[a-z-]+=' '' | string replace -r -- '[^,]*$' '')
    set -l held (string split , -- "$before" | string replace -r -- '=.*' =)
    for item in $argv
        contains -- $item $held; or echo "$before$item"
    end
end

# __soaktop_values OPTION CHOICES [CONDITION]: after the option, and after its =.
function __soaktop_values -a option choices condition
    complete -c soaktop -n "__soaktop_at_value_of --$option; $condition" -l $option -x -a $choices
end

complete -c soaktop -n 'test (count (commandline -opc)) = 1' -f -a '(__soaktop_commands)'
complete -c soaktop -n 'string match -q -- "-*" (commandline -ct)' -f -a '(__soaktop_options)'
complete -c soaktop -n 'string match -q -- "--demo=*" (commandline -ct)' -l demo -f -a 'heatsink fan weak-supply cooled'
complete -c soaktop -n '__soaktop_at_value_of bench' -f -a 'cpu matrix memory crypto disk'
__soaktop_values plan 'stability supply cooling'
__soaktop_values format 'csv jsonl'
__soaktop_values format text 'and contains log (commandline -opc)'
__soaktop_values chart-theme 'auto light dark'
__soaktop_values span 'short medium long whole'
__soaktop_values theme 'default light mono colorblind'
__soaktop_values duration settle
__soaktop_values speed max
__soaktop_values load '(__soaktop_list yes stress burn matrix memory disk)'
__soaktop_values chart-panels '(__soaktop_list temp clock power voltage fan load disk)'
__soaktop_values graphs '(__soaktop_list soc.temp soc.clock cpu.load power.input memory.used)'
__soaktop_values columns \
    '(__soaktop_list {time,date,temp,clock,load,flags,{time,temp,clock,load}-unit,date-order,decimal,interval,format}=)'
