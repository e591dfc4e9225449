# shellcheck shell=bash
# Completion for bash. The options come from the program's own --help, so that they cannot fall behind.

_soaktop() {
    local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} command='' choices=''
    [[ $COMP_CWORD -gt 1 && ${COMP_WORDS[1]} != -* ]] && command=${COMP_WORDS[1]}
    # bash splits --demo=fan into three words.
    [[ $current == = ]] && current='' previous=$previous=
    [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD - 2]}=

    case $previous in
    --demo=) choices='heatsink fan weak-supply cooled' ;;
    --plan | --plan=) choices='stability supply cooling' ;;
    --format | --format=) [[ $command == log ]] && choices='text csv jsonl' || choices='csv jsonl' ;;
    --load | --load=) choices='yes stress burn matrix memory disk' ;;
    --chart-theme | --chart-theme=) choices='auto light dark' ;;
    --span | --span=) choices='short medium long whole' ;;
    --theme | --theme=) choices='default light mono colorblind' ;;
    --duration | --duration=) choices=settle ;;
    --speed | --speed=) choices=max ;;
    bench) choices='cpu matrix memory crypto disk' ;;
    esac
    if [[ $current == -* ]]; then
        choices=$("$1" ${command:+"$command"} --help 2>/dev/null | sed -n 's/^  \(--[a-z-]*\).*/\1/p')
    elif ((COMP_CWORD == 1)); then
        choices='status log test bench review replay report export capture'
    fi
    # With no choices, bash falls back to the names of files.
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$current")
}

complete -o default -F _soaktop soaktop
