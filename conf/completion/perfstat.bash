# Bash completion for perfstat, which itself knows what may come next.
# shellcheck shell=bash

_perfstat() {
	local words=() word glued='' index

	# Bash splits words at these characters, which are part of names and selectors.
	for ((index = 1; index <= COMP_CWORD; index++)); do
		word=${COMP_WORDS[index]}
		if [[ $index -gt 1 && ($glued || $word == [@:=]) ]]; then
			words[-1]+=$word
		else
			words+=("$word")
		fi
		glued=
		[[ $word == [@:=] ]] && glued=yes
	done
	words=("${words[@]#[\'\"]}")
	words=("${words[@]/#\~\//$HOME/}")

	local typed=${words[-1]} answer
	answer=$("${COMP_WORDS[0]/#\~\//$HOME/}" __complete "${words[@]}" 2>/dev/null)
	case $? in
	1)
		compopt -o filenames 2>/dev/null
		mapfile -t COMPREPLY < <(compgen -f -- "$typed")
		;;
	2)
		compopt -o filenames 2>/dev/null
		mapfile -t COMPREPLY < <(compgen -c -- "$typed")
		;;
	*)
		# $2 is the part that bash will replace.
		local kept=${typed%"${2-$typed}"}
		mapfile -t COMPREPLY < <(printf '%s' "$answer")
		COMPREPLY=("${COMPREPLY[@]#"$kept"}")
		;;
	esac
}

complete -F _perfstat perfstat
