/** The script that sets up completion in each shell. Each calls slash at every Tab, and treats the reply as data. */
export const SCRIPTS: Readonly<Record<string, string>> = {
  bash: `_slash() {
  local line
  COMPREPLY=()
  while IFS= read -r line; do
    COMPREPLY+=("$line")
  done < <(command slash completions bash -- "\${COMP_LINE:0:COMP_POINT}" "$2" "\${COMP_TYPE:-9}" "\${COLUMNS-}" 2>/dev/null </dev/null)
}
complete -o nospace -F _slash slash`,

  zsh: `#compdef slash
_slash() {
  local line
  local -a whole shown open
  for line in "\${(@f)$(command slash completions zsh -- "\${(@Q)words[2,CURRENT-1]}" "\${(Q)PREFIX}" 2>/dev/null </dev/null)}"; do
    if [[ \${line%%$'\\t'*} == *[/=] ]]; then
      open+=("\${line%%$'\\t'*}")
    elif [[ -n $line ]]; then
      whole+=("\${line%%$'\\t'*}")
      shown+=("\${line#*$'\\t'}")
    fi
  done
  compadd -S '' -a open
  compadd -l -d shown -a whole
}
if [[ $funcstack[1] == _slash ]]; then _slash "$@"; else compdef _slash slash; fi`,

  fish: `function __slash_complete
    set -l word (commandline -ct)
    set -l plain (string unescape -- "$word"; or echo "$word")
    command slash completions fish -- (commandline -opc)[2..-1] "$plain" 2>/dev/null </dev/null
end
complete -c slash -f -a '(__slash_complete)'`,
};
