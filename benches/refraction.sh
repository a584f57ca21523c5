#!/usr/bin/env bash
# Refraction beside clingo's tuned encoding: CPU time of the whole process, on one thread.
#
#     benches/refraction.sh [LIMIT]
#
# It needs `python3 -m clingo`, a release build, and missions listed in a `missions.tsv`: in the folder that
# GRIDSMITH_REFERENCE names, or else in ../shared. clingo is stopped after LIMIT seconds (by default
# GRIDSMITH_CLINGO_SECONDS, or 20), and a ratio
# that rests on such a run is a lower bound. Our time is the median of three seeds.
set -euo pipefail
root="$(cd -P "$(dirname "$0")" && cd .. && pwd)"
folder="${GRIDSMITH_REFERENCE:-$root/../shared}/refraction"
gridsmith="${GRIDSMITH:-$root/target/release/gridsmith}"
limit="${1:-${GRIDSMITH_CLINGO_SECONDS:-20}}"
[ -d "$folder" ] || { echo "there is no refraction among the reference sets" >&2; exit; }
work="$(mktemp -d)"
trap 'rm -r "$work"' EXIT
"$gridsmith" refraction encode >"$work/rules.lp"
ulimit -v 3000000

# Prints the CPU seconds and the verdict of a command.
measure() {
  local TIMEFORMAT='%3U %3S'
  { time "$@" >"$work/out" 2>&1 </dev/null || true; } 2>&1 | awk '{ printf "%.3f ", $1 + $2 }'
  grep -m1 -xE '(UN)?SATISFIABLE' "$work/out" || echo UNKNOWN
}

tail -n +2 "$folder/missions.tsv" | while IFS=$'\t' read -r file dimensions width constant _; do
  task=("$folder/$file" -c "dimensions=$dimensions" -c "width=$width")
  [ "$constant" = - ] || task+=(-c "$constant")
  ours="$(for seed in 1 2 3; do
    measure "$gridsmith" refraction solve "${task[@]}" --threads 1 --time "$limit" --seed "$seed"
  done | sort -n | sed -n 2p)"
  theirs="$(measure timeout -s KILL --foreground "$limit" python3 -m clingo "$work/rules.lp" "${task[@]}" -c tuned=yes --heuristic=Domain)"
  echo "$(basename "$file" .lp) ${dimensions}x$width $ours $theirs"
done | awk '
  BEGIN { printf "%-12s %6s %14s %9s %9s %8s\n", "mission", "grid", "verdict", "gridsmith", "clingo", "ratio" }
  {
    ratio = $5 / ($3 > 0.001 ? $3 : 0.001)
    note = ($4 == "UNKNOWN" || $6 != "UNKNOWN" && $4 != $6) ? "WRONG OR UNSOLVED" : (ratio < 10 && $3 >= 0.02) ? "under 10 times" : ""
    printf "%-12s %6s %14s %9.3f %9.2f %1s%7.0f %s\n", $1, $2, $4, $3, $5, ($6 == "UNKNOWN" ? ">" : ""), ratio, note
    fflush()
    if ($5 > 1) { sum += log(ratio); count++ }
  }
  END { if (count) printf "geometric mean over the %d where clingo needs more than a second: %.0f\n", count, exp(sum / count) }'
