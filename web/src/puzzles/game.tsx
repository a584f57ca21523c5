import { signal } from "@preact/signals";
import { InputError, game, type GameBoard, type GameOptions } from "../engine";
import { gameLook } from "../icons/looks";
import { Bench } from "../store/bench";
import { sizeOf, type Size } from "../store/draft";
import { withEntry, withItem } from "../store/edits";
import { GAME_OPTIONS } from "../store/schemas";
import { Button, Card, Fold, NumberField, Select, Tick, named } from "../ui/controls";
import { download } from "../ui/download";
import { Editor } from "../ui/Editor";
import { useExamples } from "../ui/examples";
import { spoken } from "../ui/wording";
import { Kit } from "../workbench/kit";
import { Owned } from "../workbench/Owned";
import { Workbench } from "../workbench/Workbench";

export const state = new Bench("game", game, GAME_OPTIONS);

const kit = new Kit(gameLook, { yes: "Valid", no: "Not valid", unknown: "Unproved" });
const isEditing = signal(false);
const set = (change: Partial<GameOptions>) => state.setOptions(change);

const AXES = [
  ["x", "Width", "Left and right"],
  ["y", "Height", "Top and bottom"],
  ["z", "Levels", "Upper and lower levels"],
] as const;

function Choices({ options, board }: { options: GameOptions; board: GameBoard }) {
  const axes = AXES.slice(0, board.hasLevels ? 3 : 2);
  // With neither a map nor a size, the board is the file's first map.
  const map = options.map ?? (options.size ? null : (board.maps[0] ?? null));
  const ownMap = map === null || board.maps.includes(map) ? [] : [[map, "Your own"] as const];
  const resize = (axis: number, length: number | null) =>
    length && set({ size: sizeOf(board).with(axis, length) as Size });
  return (
    <>
      <div class="fields">
        {board.goals.length > 1 && (
          <Select
            label="Goal"
            value={options.goal ?? board.goals[0]!}
            choices={named(board.goals)}
            onChange={(goal) => set({ goal })}
          />
        )}
        {board.presets.map(({ name, choices, choice }) => (
          <Select
            key={name}
            label={spoken(name)}
            value={choice}
            choices={choices.map((own) => [own, own])}
            onChange={(chosen) => set({ set: withEntry(options.set, name, chosen) })}
          />
        ))}
        {board.maps.length + ownMap.length > 0 && (
          <Select<string | null>
            label="Map"
            value={map}
            choices={[...named(board.maps), ...ownMap, [null, "An open grid"]]}
            onChange={(chosen) => set({ map: chosen, size: chosen === null ? sizeOf(board) : null })}
          />
        )}
        {board.values.length > 0 && (
          <Select<string | null>
            label="Bars show"
            value={options.shownValue}
            choices={[[null, "Nothing"], ...named(board.values)]}
            onChange={(shownValue) => set({ shownValue })}
          />
        )}
      </div>
      {map === null && (
        <div class="side-by-side">
          {axes.map(([, label], axis) => (
            <NumberField
              label={label}
              least={1}
              value={(options.size ?? sizeOf(board))[axis]!}
              onChange={(length) => resize(axis, length)}
            />
          ))}
        </div>
      )}
      <Owned board={board} kit={kit} own={options.own} onChange={(own) => set({ own })} />
      <Fold title="Symmetry" note={options.mirrors.join(", ")}>
        {axes.map(([axis, , label]) => (
          <Tick
            label={label}
            value={options.mirrors.includes(axis)}
            onChange={(isIn) => set({ mirrors: withItem(options.mirrors, axis, isIn) })}
          />
        ))}
      </Fold>
      {board.constants.length > 0 && (
        <Fold title="Numbers">
          <div class="list">
            {board.constants.map(({ name, value }) => (
              <NumberField
                key={name}
                label={spoken(name)}
                hasFractions
                least={-Infinity}
                blank={String(value)}
                value={Object.hasOwn(options.set, name) ? Number(options.set[name]) : null}
                onChange={(number) =>
                  set({ set: withEntry(options.set, name, number === null ? null : String(number)) })
                }
              />
            ))}
          </div>
        </Fold>
      )}
    </>
  );
}

function GameChoice({ rules }: { rules: GameOptions["rules"] }) {
  const examples = useExamples(game);
  const chosen =
    examples.find(({ input }) => JSON.stringify(input.options.rules) === JSON.stringify(rules))?.input ?? null;
  const choices = [
    ...examples.map(({ input, name }) => [input, name] as const),
    ...(chosen ? [] : [[null, "Your own rules"] as const]),
  ];
  return <Select label="Game" value={chosen} choices={choices} onChange={(design) => design && state.open(design)} />;
}

export function View() {
  const { options } = state.work.present.value!;
  const board = state.posed.value?.board;
  const error = state.error.value;
  const isInRules = error instanceof InputError && error.line !== null && "text" in options.rules;
  const text = "text" in options.rules ? options.rules.text : (board?.text ?? "");
  const showsEditor = isEditing.value || isInRules;
  const edit = (changed: string) => {
    isEditing.value = true;
    state.setOptions({ rules: { text: changed } }, "typing");
  };
  // An edit of the rules can take away a name that a choice depends on.
  const forgetChoices = () =>
    set({ size: null, map: null, set: {}, goal: null, own: {}, mirrors: [], shownValue: null });
  const setup = (
    <>
      {showsEditor && (
        <div class="wide">
          <Card title="Rules file">
            <Editor label="Rules file" comment="#" text={text} error={isInRules ? error : null} onChange={edit} />
            <div class="row">
              <Button icon="download" label="Download the rules" onClick={() => download("rules.toml", text)} />
              <Button label="Close the editor" disabled={isInRules} onClick={() => (isEditing.value = false)} />
            </div>
          </Card>
        </div>
      )}
      <Card title="Your game">
        <GameChoice rules={options.rules} />
        {board?.about && <p class="hint">{board.about}</p>}
        {!showsEditor && <Button icon="paint" label="Edit the rules" onClick={() => (isEditing.value = true)} />}
        {error && !isInRules && <Button label="Reset these choices" onClick={forgetChoices} />}
        {board && <Choices options={options} board={board} />}
      </Card>
    </>
  );
  return (
    <Workbench
      bench={state}
      kit={kit}
      prompt="Paste a rules file, or a layout"
      setup={setup}
      isErrorInSetup={isInRules}
    />
  );
}
