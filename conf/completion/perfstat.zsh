#compdef perfstat
# Zsh completion for perfstat, which itself knows what may come next.

local answer
answer=$(${(Q)~words[1]} __complete "${(@Q)words[2,CURRENT-1]}" "${(Q)PREFIX}" 2>/dev/null)
case $? in
1) _files ;;
2) _command_names -e ;;
*) compadd -- ${(f)answer} ;;
esac
