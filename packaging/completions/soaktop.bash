# shellcheck shell=bash
# Completion for bash. Commands and options come from the program's own --help, so that they cannot fall behind.

_soaktop() {
    # Not COMP_WORDS, which bash also splits at each = and :.
    local line=${COMP_LINE:0:COMP_POINT} words command='' choices='' list='' before=''
    local current=${line##*[[:space:]]}
    read -ra words <<<"${line%"$current"}"
    local program=${words[0]/#\~/$HOME} previous=${words[-1]} typed=$current
    [[ ${words[1]:--} != -* ]] && command=${words[1]}
    [[ $current == --*=* ]] && previous=${current%%=*} current=${current#*=}

    case $previous in
    --demo) [[ $typed == --demo=* ]] && choices='heatsink fan weak-supply cooled' ;;
    --plan) choices='stability supply cooling' ;;
    --format) [[ $command == log ]] && choices='text csv jsonl' || choices='csv jsonl' ;;
    --chart-theme) choices='auto light dark' ;;
    --span) choices='short medium long whole' ;;
    --theme) choices='default light mono colorblind' ;;
    --duration) choices=settle ;;
    --speed) choices=max ;;
    bench) choices='cpu matrix memory crypto disk' ;;
    --load) list='yes stress burn matrix memory disk' ;;
    --chart-panels) list='temp clock power voltage fan load disk' ;;
    --graphs) list='soc.temp soc.clock cpu.load power.input memory.used' ;;
    --columns)
        list='time= date= temp= clock= load= flags= time-unit= temp-unit= clock-unit= load-unit= date-order=
            decimal= interval= format='
        ;;
    esac

    if [[ $list ]]; then
        local item
        before=${current%"${current##*,}"}
        for item in $list; do
            [[ ,$before == *,"$item",* || ($item == *= && ,$before == *,"$item"*) ]] || choices+=" $item"
        done
        current=${current#"$before"}
        compopt -o nospace +o default
    elif [[ $typed == -* && $typed != *=* ]]; then
        choices=$("$program" ${command:+"$command"} --help 2>/dev/null | sed -n 's/^  \(--[a-z0-9-]*\).*/\1/p')
    elif ((${#words[@]} == 1)) && [[ $typed != -* ]]; then
        choices=$("$program" --help 2>/dev/null | sed -n '/^Commands:/,/^$/s/^  \([a-z]\{1,\}\) .*/\1/p')
    fi
    # A reply replaces only what follows the last = or :. With no choices, bash falls back to the names of files.
    mapfile -t COMPREPLY < <(compgen -P "${before##*[=:]}" -W "$choices" -- "$current")
}

complete -o default -F _soaktop soaktop
