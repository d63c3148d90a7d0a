# Turns docs/tutorial.md into a Bash script that does what its reader does, in the current directory.
#   An sh block is run. A text block is exactly what the sh block before it prints.
#   Any other block is saved under the path that ends the sentence before it, as in: Save this as `pom.xml`:
BEGIN { print "set -euo pipefail; printed=$0.printed" }

!language && /^```/ {
  language = substr($0, 4)
  if (language == "sh") {
    print "{"
  } else if (language == "text") {
    print "diff --label page --label printed -u - \"$printed\" <<'END_OF_BLOCK'"
  } else if (match(sentence, /`[^`]+`:$/)) {
    path = substr(sentence, RSTART + 1, RLENGTH - 3)
    print "mkdir -p \"$(dirname '" path "')\" && cat >'" path "' <<'END_OF_BLOCK'"
  } else {
    print FILENAME ":" FNR ": this block is not a command, an output or a named file" >"/dev/stderr"
    exit 1
  }
  next
}
language && /^```$/ {
  print (language == "sh" ? "} | tee \"$printed\"" : "END_OF_BLOCK")
  language = sentence = ""
  next
}
language { print; next }
NF { sentence = $0 }
