import type { Board } from "../engine";
import { Chip } from "../icons/Chip";
import { withEntry } from "../store/edits";
import { Fold, NumberField } from "../ui/controls";
import { capital, counted } from "../ui/wording";
import type { Kit } from "./kit";

interface Props {
  board: Board;
  kit: Kit;
  own: Record<string, number>;
  onChange: (own: Record<string, number>) => void;
}

/** How many of each part a search may use. */
export function Owned({ board, kit, own, onChange }: Props) {
  const limits = new Map(Object.entries(own));
  const parts = board.palette
    .filter(({ facing }) => !facing)
    .toSorted((a, b) => Number(b.isOffered) - Number(a.isOffered));
  return (
    <Fold title="Parts you own" note={limits.size ? counted(limits.size, "limit") : undefined}>
      <p class="hint">The most that a search may use. 0 leaves a part out.</p>
      <div class="list">
        {parts.map((part) => (
          <NumberField
            key={part.id}
            label={capital(part.name)}
            value={limits.get(part.id) ?? null}
            blank={part.isOffered ? "any" : "none"}
            onChange={(most) => onChange(withEntry(own, part.id, most))}
          >
            <Chip look={kit.look(part)} />
          </NumberField>
        ))}
      </div>
    </Fold>
  );
}
