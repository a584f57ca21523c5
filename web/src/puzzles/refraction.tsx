import { signal } from "@preact/signals";
import { InputError, refraction, type Embedding, type RefractionInput } from "../engine";
import { Chip } from "../icons/Chip";
import { Icon } from "../icons/Icon";
import { pieceLook } from "../icons/looks";
import { withEntry } from "../store/edits";
import { REFRACTION } from "../store/schemas";
import { Viewer } from "../store/viewer";
import { Button, Card, NumberField, Tick } from "../ui/controls";
import { Editor } from "../ui/Editor";
import { SimpleView } from "../ui/SimpleView";
import { counted } from "../ui/wording";
import { EmbeddingDrawing } from "./EmbeddingDrawing";

export const state = new Viewer<RefractionInput, Embedding>("refraction", refraction, REFRACTION, "atoms", 30);

const MOST_LISTED_PIECES = 200;
/** The name of the piece that a click on a cell pins. */
const chosen = signal<string | null>(null);
const set = (change: Partial<RefractionInput>, gesture?: string) =>
  state.pose({ ...state.work.present.value!, ...change }, gesture);

function Stage({ pins, embedding }: { pins: RefractionInput["pins"]; embedding: Embedding }) {
  const piece = embedding.pieces.find(({ name }) => name === chosen.value);
  const isPinned = (name: string) => Object.hasOwn(pins, name);
  const pin = (cell: number[] | null) => set({ pins: withEntry(pins, piece!.name, cell) });
  const cell =
    piece &&
    (isPinned(piece.name)
      ? pins[piece.name]!
      : (piece.cell ?? Array<number>(embedding.dimensions).fill(embedding.firstStep)));
  const onCell = (clicked: number[]) => {
    const there = embedding.pieces.find((other) => String(other.cell) === String(clicked));
    if (there) chosen.value = there === piece ? null : there.name;
    else if (piece) pin(clicked);
  };
  return (
    <>
      <EmbeddingDrawing embedding={embedding} chosen={chosen.value} isPinned={isPinned} onCell={onCell} />
      <div class="pills" role="group" aria-label="Pieces">
        {embedding.pieces.slice(0, MOST_LISTED_PIECES).map(({ name, type }) => (
          <button
            type="button"
            title={type}
            aria-pressed={name === chosen.value}
            onClick={() => (chosen.value = name === chosen.value ? null : name)}
          >
            <Chip look={pieceLook(type)} />
            {name}
            {isPinned(name) && <Icon name="lock" />}
          </button>
        ))}
      </div>
      <p class="hint">
        {piece
          ? `Click a free cell to pin ${piece.name}, a ${piece.type}, there.`
          : "To pin a piece, choose it and then a cell. The mission's beams are solid, and extra ones dashed."}
      </p>
      {piece && cell && (
        <div class="side-by-side">
          {cell.map((step, axis) => (
            <NumberField
              label={`Axis ${axis}`}
              value={step}
              onChange={(other) => other !== null && pin(cell.with(axis, other))}
            />
          ))}
          <Button
            icon="lock"
            label={isPinned(piece.name) ? "Unpin" : "Pin here"}
            onClick={() => pin(isPinned(piece.name) ? null : cell)}
          />
        </div>
      )}
    </>
  );
}

export function View() {
  const [input, embedding, error] = [state.work.present.value!, state.shown.value, state.error.value];
  const isInMission = error instanceof InputError && error.line !== null;
  const pins = Object.keys(input.pins).length;
  const setup = (
    <div class="wide">
      <Card title="Your mission">
        <p class="hint">The laser pieces, and the beams that must join them, as facts for clingo.</p>
        <Editor
          label="Mission"
          comment="%"
          text={input.mission}
          error={isInMission ? error : null}
          onChange={(mission) => set({ mission }, "typing")}
        />
        <div class="side-by-side">
          <NumberField
            label="Grid's width"
            least={1}
            blank={String(embedding?.width ?? "")}
            value={input.width}
            onChange={(width) => set({ width })}
          />
          <NumberField
            label="Shortest beam"
            least={1}
            value={input.spacing}
            onChange={(spacing) => set({ spacing: spacing ?? 1 })}
          />
        </div>
        <Tick
          label="No beams that cross"
          value={input.forbidsCrossings}
          onChange={(forbidsCrossings) => set({ forbidsCrossings })}
        />
        <Tick
          label="No extra beams"
          value={input.forbidsExtraBeams}
          onChange={(forbidsExtraBeams) => set({ forbidsExtraBeams })}
        />
        {pins > 0 && <Button label={`Remove ${counted(pins, "pin")}`} onClick={() => set({ pins: {} })} />}
      </Card>
    </div>
  );
  return (
    <SimpleView
      viewer={state}
      title={
        embedding
          ? `${counted(embedding.pieces.length, "piece")} on ${Array(embedding.dimensions).fill(embedding.width).join(" × ")}`
          : "Refraction"
      }
      prompt="Paste a mission"
      words={{ yes: "Laid out", no: "Cannot be done", unknown: "Not laid out yet", hasNoScore: true }}
      answerName="Atoms"
      setup={setup}
      isErrorInSetup={isInMission}
      onText={(mission) => state.openFirst({ ...input, mission, width: null, pins: {}, atoms: "" })}
    >
      {embedding && <Stage pins={input.pins} embedding={embedding} />}
    </SimpleView>
  );
}
