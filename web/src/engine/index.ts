// The six puzzles, as the page uses them. All their work is done in workers, by the modules of `web/wasm`.

import { Checker } from "./checker";
import type { Limits, Puzzle, PuzzleName, Report, Run, Watcher } from "./common";
import { prepare } from "./modules";
import { Search, type Sharing } from "./search";
import { Caller } from "./threads";
import type { Railroads, Refraction, Tetris } from "./views";
import type { Board, Game, Ic2, Reactor, Workbench } from "./workbench";

export * from "./common";
export type * from "./views";
export * from "./workbench";

interface Reported {
  report: Report;
}

/** It serves all puzzles, for whatever is quick. */
let helper: Caller | undefined;

/** One puzzle's methods, by name. */
class Engine {
  private checker: Checker | undefined;

  constructor(
    private readonly puzzle: PuzzleName,
    private readonly sharing: Sharing,
  ) {}

  async call<T>(method: string, argument: unknown = null): Promise<T> {
    helper ??= new Caller();
    return helper.call<T>(await prepare(this.puzzle, method, argument));
  }

  async check<T extends Reported>(method: string, input: unknown): Promise<T | null> {
    this.checker ??= new Checker();
    const checked = await this.checker.check<T>(prepare(this.puzzle, method, input));
    return checked && withScene(checked, input);
  }

  search<T extends Reported>(method: string, input: unknown, limits: Limits = {}, watcher: Watcher<T> = {}): Run<T> {
    const parse = (json: string): T => withScene(JSON.parse(json) as T, input);
    return new Search({ puzzle: this.puzzle, sharing: this.sharing, method, input, parse }, limits, watcher);
  }
}

/** A scene can be many times the size of its report, so the report keeps only the input to draw it from. */
function withScene<T extends Reported>(reported: T, input: unknown): T {
  reported.report.scene = input;
  return reported;
}

function puzzle<Input, Checked extends Reported, Answer extends Reported>(
  engine: Engine,
): Puzzle<Input, Checked, Answer> {
  return {
    examples: () => engine.call("examples"),
    check: (input) => engine.check("check", input),
    solve: (input, limits, watcher) => engine.search("solve", input, limits, watcher),
    picture: ({ scene, answer, sentences }) => engine.call("picture", { input: scene, answer, sentences }),
    decode: (file) => engine.call("decode", file),
  };
}

function workbench<Options, OwnBoard extends Board>(engine: Engine): Workbench<Options, OwnBoard> {
  return {
    ...puzzle(engine),
    open: (text, current) => engine.call("open", [text, current]),
    board: (options) => engine.call("board", options),
    exports: (design) => engine.call("exports", design),
  };
}

const ic2Engine = new Engine("ic2", "population");
export const ic2: Ic2 = {
  ...workbench(ic2Engine),
  checkFully: (design) => ic2Engine.check("checkFully", design),
};

const reactorEngine = new Engine("reactor", "population");
export const reactor: Reactor = {
  ...workbench(reactorEngine),
  onMap: (design, map) => reactorEngine.call("onMap", [design, map]),
  withoutSave: (design) => reactorEngine.call("withoutSave", design),
  advise: (design, limits, watcher) => reactorEngine.search("advise", design, limits, watcher),
};

export const game: Game = workbench(new Engine("game", "population"));

export const railroads: Railroads = puzzle(new Engine("railroads", "population"));

export const refraction: Refraction = puzzle(new Engine("refraction", "race"));

const tetrisEngine = new Engine("tetris", "alone");
export const tetris: Tetris = {
  ...puzzle(tetrisEngine),
  playback: (input) => tetrisEngine.call("playback", input),
};
