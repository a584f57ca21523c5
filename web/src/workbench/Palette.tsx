import { useState } from "preact/hooks";
import type { Board, Figure, Part } from "../engine";
import { Chip } from "../icons/Chip";
import { Button } from "../ui/controls";
import { Amount } from "../ui/Verdict";
import { capital, spoken } from "../ui/wording";
import { partsById, type BenchProps, type Kit } from "./kit";
import { alarmName, placeName } from "./Tiles";

/** The parts to paint with. Those that the pack, the save or the rules do not offer are behind a button. */
export function Palette({ board, kit, used }: { board: Board; kit: Kit; used: string[] }) {
  const [showsAll, setShowsAll] = useState(false);
  const brush = kit.tool.value === "erase" || kit.tool.value === "lock" ? undefined : kit.brush(board);
  // The parts of a rules file have no groups and few glyphs, so they are named.
  const isGrouped = Object.keys(kit.groups).length > 0;
  const onBoard = new Set(used);
  const usual = board.palette.filter((part) => part.isOffered || onBoard.has(part.id) || part === brush);
  const heading = ({ role }: Part) =>
    Object.keys(kit.groups).find((name) => kit.groups[name]!.includes(role)) ?? "Parts";
  const choose = ({ id }: Part) => {
    kit.choose(id);
    kit.tool.value = "paint";
    kit.cursor.value = null;
  };
  const group = (name: string) => {
    const parts = (showsAll ? board.palette : usual).filter((part) => heading(part) === name);
    if (!parts.length) return null;
    return (
      <div class="group" key={name}>
        {isGrouped && <small>{name}</small>}
        <div>
          {parts.map((part) => (
            <label
              key={part.id}
              title={capital(part.name)}
              onMouseEnter={() => (kit.hovered.value = part)}
              onMouseLeave={() => (kit.hovered.value = null)}
            >
              <input
                type="radio"
                name="brush"
                aria-label={capital(part.name) + (part.facing === null ? "" : ` (${part.id})`)}
                checked={part === brush}
                onClick={() => choose(part)}
              />
              <Chip look={kit.look(part)} />
              {!isGrouped && part.facing === null && <span>{capital(part.name)}</span>}
            </label>
          ))}
        </div>
      </div>
    );
  };
  return (
    <div class={isGrouped ? "palette" : "palette named"} role="radiogroup" aria-label="Parts">
      {[...Object.keys(kit.groups), "Parts"].map(group)}
      {usual.length < board.palette.length && (
        <Button
          label={showsAll ? "Fewer parts" : `${board.palette.length - usual.length} more parts`}
          onClick={() => setShowsAll(!showsAll)}
        />
      )}
    </div>
  );
}

/** The figures of the tile under the cursor, or else the numbers of the part in hand. */
export function Inspector<Options extends object>({ bench, kit }: BenchProps<Options>) {
  const { board, design } = bench.posed.value!;
  const index = kit.hovered.value ? null : kit.cursor.value;
  const placed = index === null ? undefined : partsById(board).get(design.tiles[index] ?? "");
  const part = placed ?? kit.hovered.value ?? kit.brush(board);
  if (!part) return <div class="inspector" />;
  const checked = placed && bench.checked.value;
  const load = checked?.loads[index!] ?? null;
  const own: Figure[] = checked?.details[index!]?.filter(({ name }) => name !== "Load") ?? [];
  return (
    <div class="inspector" role="group" aria-label="Inspector">
      <Chip look={kit.look(part)} />
      <div>
        <b>{capital(part.name)}</b>{" "}
        <small>
          {placed ? `at ${placeName(board, index!)}` : !kit.hovered.value && "in hand"}
          {checked?.alarms.includes(index!) && ` · ${alarmName(checked)}`}
          {load !== null && ` · load ${Math.round(100 * load)}%`}
        </small>
        <p>
          {(own.length ? own : part.numbers).map((figure) => (
            <span>
              <small>{spoken(figure.name)}</small> <Amount figure={figure} />
            </span>
          ))}
        </p>
      </div>
    </div>
  );
}
