#!/usr/bin/env bash
# Measures the solvers' figures of docs/figures.md, through the command.
#
#     benches/figures.sh SECTION [SECONDS]
#
# The sections are the functions below whose names start with `section_`. It needs jq, GNU time and a release build,
# with MPI for `modes`. The reference sets are in the folder that GRIDSMITH_REFERENCE names, or else in ../shared.
set -euo pipefail
root="$(cd -P "$(dirname "$0")" && cd .. && pwd)"
reference="${GRIDSMITH_REFERENCE:-$root/../shared}"
gridsmith="${GRIDSMITH:-$root/target/release/gridsmith}"
work="$(mktemp -d)"
trap 'rm -r "$work"' EXIT
cd "$work"

# Prints a label, a jq filter of the result, and the command's seconds, CPU seconds and megabytes.
row() {
  local label="$1" filter="$2"
  shift 2
  /usr/bin/time -qo used -f '%e %U %S %M' "$gridsmith" "$@" --json >result || [ $? = 1 ]
  awk -v label="$label" -v result="$(jq -r "$filter" result)" \
    '{ printf "%-32s %-44s %8.2f s %8.2f CPU s %5.0f MB\n", label, result, $1, $2 + $3, $4 / 1024 }' used
}

has_reference() {
  [ -e "$reference/$1" ] || { echo "there is no $1 among the reference sets" >&2; return 1; }
}

mix=IILLLJJJTTTTOOOOOSSSSSSZZZZZZ

# So many pieces of the contest's mix.
pieces() {
  awk -v count="$1" -v mix="$mix" 'BEGIN {
    for (x = 1; count-- > 0;) { x = x * 48271 % 2147483647; printf "%s", substr(mix, x % 29 + 1, 1) }
  }'
}

# The contest's own pieces, by its generator, in another order.
shuffled_pieces() {
  awk -v mix="$mix" 'BEGIN {
    for (v = 12358; count < 10000;) { v = (v * 27073 + 17713) % 32749; kinds[count++] = substr(mix, v % 29 + 1, 1) }
    for (x = 1; count > 0;) { x = x * 48271 % 2147483647; at = x % count; printf "%s", kinds[at]; kinds[at] = kinds[--count] }
  }'
}

tetris_score='"\(.score) \(.score / .bound * 1000 | round / 10)% \(.end)"'

section_tetris() {
  row "contest, $1 s" "$tetris_score" tetris solve --time "$1"
}

section_tetris_methods() {
  shuffled_pieces >shuffled.txt
  row "a shuffle, 20 s" "$tetris_score" tetris solve --time 20 --pieces shuffled.txt
  for method in beam monte-carlo lookahead; do
    for seconds in 1 5 20; do
      row "$method, $seconds s" "$tetris_score" tetris solve --threads 1 --method "$method" --time "$seconds"
    done
  done
  row greedy '"\(.score) after \(.locked) pieces"' tetris solve --method greedy
}

# Prints when a search first reached a mark, or "missed", and stops it there.
time_to_mark() {
  local mark="$1" first='NR > 1 && $3 >= mark { print $1; is_found = 1; exit } END { exit !is_found }'
  shift
  : >log.csv
  "$gridsmith" ic2 solve "$@" --log log.csv >/dev/null &
  while kill -0 $! 2>/dev/null; do
    if awk -F, -v mark="$mark" "$first" log.csv >/dev/null; then kill -TERM $! 2>/dev/null || true; fi
    sleep 0.2
  done
  wait $! || [ $? != 2 ]
  awk -F, -v mark="$mark" "$first" log.csv || echo missed
}

section_ic2() {
  while read -r mark options; do
    # shellcheck disable=SC2086
    for seed in {1..10}; do time_to_mark "$mark" $options --time "$1" --seed "$seed"; done | awk -v label="$options" -v mark="$mark" '
      $1 != "missed" { reached++; if ($1 > slowest) slowest = $1 }
      END { printf "%-24s %8s %3d of %d, the slowest in %.1f s\n", label, mark, reached, NR, slowest }'
  done <<'MARKS'
450 --columns 9
140 --columns 3
185 --columns 4
240 --columns 5
300 --columns 6
340 --columns 7
380 --columns 8
1583.8 --fuel mox
1352 --fluid
1790.1 --fluid --pulsed
43600 --pack gtnh --swapped
MARKS
}

section_ic2_fluid() {
  echo "1408 HU/t after $(time_to_mark 1408 --fluid --time "$1") s"
}

section_railroads() {
  has_reference railroads/instances || return 0
  tail -n +2 "$reference/railroads/instances/instances.tsv" | while read -r file _ _ best _ is_proven _; do
    row "$file" "\"\(.excess), best known \($best - .floor) (proven: $is_proven), bound \(.lower_bound - .floor)\"" \
      railroads solve "$reference/railroads/instances/$file" --time "$1"
  done
}

# Prints the seconds in which a run ends, proved, or "open".
time_to_proof() {
  "$gridsmith" railroads solve "$@" --json | jq -r 'if .optimal then .seconds else "open" end'
}

section_railroads_proofs() {
  for world in "10 20" "15 8" "15 20" "20 10" "20 20"; do
    for seed in {301..330}; do time_to_proof --size "${world% *}" --trains "${world#* }" --world-seed "$seed" --time 10; done |
      sort -g | awk -v label="$world" '
        $1 != "open" { times[++proved] = $1 }
        END { printf "%-8s %2d of %d proved, in %.2f s at the median and %.2f s at most\n", label, proved, NR, times[int((proved + 1) / 2)], times[proved] }'
  done
  local bounded='"\(.excess), bound \(.lower_bound - .floor)"'
  # The reference worlds of these sizes, by their seeds.
  for run in "10 5 5 10" "10 20 6 10" "15 8 7 10" "20 20 9 10" "30 50 10 30" "50 50 12 60"; do
    read -r size trains seed seconds <<<"$run"
    row "$size, $trains trains, $seconds s" "$bounded" railroads solve --size "$size" --trains "$trains" --world-seed "$seed" --time "$seconds"
  done
}

section_modes() {
  for mode in sequential parallel "distributed --ranks 2"; do
    # shellcheck disable=SC2086
    row "$mode" '"\(.excess) in \(.seconds * 100 | round / 100) s, \(.messages // 0) x \((.message_bytes // 0) / (.messages // 1) | round) B"' \
      railroads solve --size 100 --trains 200 --generations 700 --no-bound --mode $mode
  done
  for threads in 1 2; do
    row "reactor on $threads" .power reactor solve metropolis-protactium --generations 400 --threads "$threads"
  done
  row "1000 x 1000, 2000 trains" '"\(.excess), bound \(.lower_bound - .floor), \(.stranded) stranded"' \
    railroads solve --size 1000 --trains 2000 --time 30
}

section_reactor() {
  has_reference reactor/scenarios.json || return 0
  local seconds="$1" method="${2:-tuned}"
  jq -r '.scenarios[] | "\(.name) \(.baseline.power) \(.baseline.proven_optimal)"' "$reference/reactor/scenarios.json" |
    while read -r name baseline is_proven; do
      # A proven optimum needs no long run.
      [ "$is_proven" = false ] || [ "$seconds" -le 30 ] || continue
      row "$name" "\"\(.power) \(.power / $baseline * 1000 | round / 10)%\"" reactor solve "$name" --time "$seconds" --method "$method"
      [ "$is_proven" = true ] || jq ".power / $baseline" result >>shares
    done
  jq -rs '"geometric mean of the \(length) without a proven optimum: \(map(log) | add / length | exp * 1000 | round / 10)%"' shares
}

# Beside a player's own layouts, for the same levels.
section_reactor_players() {
  has_reference reactor/players.jsonl || return 0
  local player
  while read -r player; do
    jq '{map, parts, upgrades}' <<<"$player" >scenario.json
    row "$(jq -r .name <<<"$player")" "\"\(.power) \(.power / $(jq .player.power <<<"$player") * 1000 | round / 10)%\"" \
      reactor solve scenario.json --time "$1"
  done <"$reference/reactor/players.jsonl"
}

section_reactor_profit() {
  has_reference reports/save-village.txt || return 0
  local solve=(reactor solve --goal profit --time "$1" --save)
  row "Village, by offices" .profit "${solve[@]}" "$reference/reports/save-village.txt" --map Village --clear-buildings
  row "City, by hand" .profit "${solve[@]}" "$reference/reports/save-late.txt" --map City --sell hand
}

section_reactor_classic() {
  section_reactor "$1" classic
}

# The instances of the built-in games, or of those that match GAMES, each beside its peer and the best known.
section_game() {
  has_reference games/instances.jsonl || return 0
  local instance options
  jq -c --arg games "${GAMES:-}" 'select("\(.game) \(.name)" | test($games))' "$reference/games/instances.jsonl" >instances
  while read -r instance; do
    jq -r '.map[]?' <<<"$instance" >map.txt
    mapfile -t options < <(jq -r '.game, (if .map then "--map=map.txt" else "--size=\(.size | join("x"))" end),
      (.set // {} | to_entries[] | "--set=\(.key)=\(.value)"), (.goal // empty | "--goal=\(.)"),
      (.parts // empty | ("FbBkKoOhvHVneswNESW" / "") - (. / "") | .[] | "--without=\(.)")' <<<"$instance")
    row "$(jq -r '"\(.game) \(.name)"' <<<"$instance")" "$instance as \$it"' |
      "\(.score * 1e4 | round / 1e4) \(.score / $it.best * 1e4 | round / 100)%" +
      if .score < ($it.peer // 0) - 1e-4 then ", UNDER the peer" else "" end' \
      game solve "${options[@]}" --time "$1" --seed "${SEED:-1}"
    jq -c "$instance as \$it | {game: \$it.game, share: (.score / \$it.best)}" result >>shares
  done <instances
  jq -rs 'group_by(.game)[] | "\(.[0].game), geometric mean: \(map(.share | log) | add / length | exp * 1e4 | round / 100)%"' shares
}

# The example of that name, which needs `cargo build --release --example nuclearcraft`.
section_nuclearcraft() {
  has_reference games/instances.jsonl || return 0
  jq -r 'select(.game == "nuclearcraft") | [.name, .peer, .best, (.size | join("x")), .set.fuel_power, .set.fuel_heat, .set.pack, .goal] | @tsv' \
    "$reference/games/instances.jsonl" | while read -r name peer best size power heat pack goal; do
    "$(dirname "$gridsmith")/examples/nuclearcraft" "$size" "$power" "$heat" "$pack" "$goal" "$1" |
      awk -v goal="$goal" -v row="$name $peer $best" 'END { print row, goal == "cells" ? $4 : $1 }'
  done | awk '
    { printf "%-14s %9d %6.1f%% of FissionOpt %6.1f%% of the best known\n", $1, $4, 100 * $4 / $2, 100 * $4 / $3; sum += log($4 / $3) }
    END { printf "geometric mean: %.2f%% of the best known\n", 100 * exp(sum / NR) }'
}

# Each job at its usual size, and at ten times that.
section_scale() {
  for side in 20 63; do
    jq -n --argjson side "$side" '{parts: "n2+#G=", terrain: [range($side) | "." * $side], upgrades:
      {generatorConvertPower: 50, generatorMaxHeat: 16, heatExchangerMaxHeat: 14, generatorMaxWater: 6}}' >map.json
    row "reactor solve, $side x $side" '"\(.power / .bound * 1000 | round / 10)% of the bound"' \
      reactor solve map.json --generations 100 --population 2
    jq -r '.grid[]' result >layout.txt
    row "reactor check" .outcome reactor check map.json layout.txt
  done
  for population in 8 80; do
    row "ic2 solve, population $population" .rate ic2 solve --generations 5 --population "$population"
  done
  for world in "100 200" "316 2000"; do
    row "railroads solve, $world" .excess railroads solve --size "${world% *}" --trains "${world#* }" \
      --generations 50 --islands 2 --no-bound --out solution.txt
    row "railroads check" .stranded railroads check solution.txt
  done
  for count in 10000 100000; do
    pieces "$count" >pieces.txt
    row "tetris solve, $count pieces" "$tetris_score" tetris solve --pieces pieces.txt --width 200 --out record.txt
    row "tetris check" .valid tetris check record.txt --pieces pieces.txt
  done
}

# It needs Node.js and Chromium too, and builds the page.
section_page() {
  "$root/web/build"
  cd "$root/web"
  npx playwright test download
  GRIDSMITH="$gridsmith" npx playwright test --config bench
}

"section_${1//-/_}" "${2:-30}"
