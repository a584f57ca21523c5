import { computed } from "@preact/signals";
import { InputError, tetris, type Played, type TetrisInput } from "../engine";
import { replies } from "../store/replies";
import { TETRIS } from "../store/schemas";
import { Viewer } from "../store/viewer";
import { Card, Segments } from "../ui/controls";
import { SimpleView } from "../ui/SimpleView";
import { TIMED } from "../ui/SolveBar";
import { counted } from "../ui/wording";
import { Playback, Well } from "./Playback";

export const state = new Viewer<TetrisInput, Played>("tetris", tetris, TETRIS, "record", 10);

const frames = replies(
  computed(() => (state.work.present.value?.record ? state.work.present.value : null)),
  (input) => tetris.playback(input),
);

/** Pieces, or a record of the present ones. A record that the game would refuse is named, and not taken. */
async function openText(text: string): Promise<void> {
  try {
    await state.openFirst({ pieces: text, record: "" });
  } catch (error) {
    // Only a record has numbers, so without any the pieces' mistake is the one to name.
    if (!/\d/.test(text)) throw error;
    const input = { ...state.work.present.value!, record: text };
    const played = await tetris.check(input);
    if (played?.report.verdict === "no") throw new InputError(played.report.sentences.join("\n"));
    state.work.edit(input);
  }
}

function Setup({ input }: { input: TetrisInput }) {
  const choose = (isOwn: boolean) => state.pose({ ...input, pieces: isOwn ? "ILJTOSZ".repeat(20) : null });
  return (
    <Card title="Your pieces">
      <p class="hint">
        In Tencent's contest of 2021, everyone had the same 10,000 pieces. A clear scores more on a fuller board, so the
        art is to play near the top.
      </p>
      <Segments
        label="Pieces"
        value={input.pieces !== null}
        choices={[
          [false, "The contest's"],
          [true, "My own"],
        ]}
        onChange={choose}
      />
      {input.pieces !== null && (
        <textarea
          class="letters"
          rows={8}
          aria-label="Pieces, as the letters ILJTOSZ"
          spellcheck={false}
          value={input.pieces}
          onInput={({ currentTarget }) => state.pose({ ...input, pieces: currentTarget.value }, "typing")}
        />
      )}
    </Card>
  );
}

export function View() {
  const [input, played] = [state.work.present.value!, state.shown.value];
  const playback = frames.value?.question === input && !state.search.isRunning.value ? frames.value.value : null;
  return (
    <SimpleView
      viewer={state}
      title={played ? counted(played.pieces, "piece") : "Tetris"}
      prompt="Paste a record, or pieces"
      words={{
        yes: state.search.isRunning.value || input.record ? "Valid record" : "Ready to play",
        no: "Refused",
        unknown: "Not played",
      }}
      answerName="Record"
      times={TIMED}
      setup={<Setup input={input} />}
      onText={openText}
      linked={() => ({ ...input, record: "" })}
    >
      {playback?.length ? <Playback frames={playback} /> : played && <Well board={played.board} />}
    </SimpleView>
  );
}
