import { batch, computed, effect, signal, type ReadonlySignal } from "@preact/signals";
import * as v from "valibot";
import type { Answer, Board, Checked, Design, Export, Report, Workbench } from "../engine";
import { changes, draftOf, fitted, sizeOf, type Draft } from "./draft";
import { replies, type Reply } from "./replies";
import { draftSchema, withoutDefaults, type OptionsSchema } from "./schemas";
import { Search } from "./search";
import { Slot } from "./storage";
import { Work } from "./work";

/** A design on its board. */
export interface Posed<Options, OwnBoard> {
  board: OwnBoard;
  design: Design<Options>;
}

/** The state of a workbench: the player's design, a search's answer beside it, and what the engine says of them. */
export class Bench<Options extends object, OwnBoard extends Board> {
  readonly work: Work<Draft<Options>>;
  readonly search = new Search(10);
  readonly answer = signal<Draft<Options> | null>(null);
  readonly showsAnswer = signal(false);
  /** The design in view. While the options are in error, it is the last that was not. */
  readonly posed: ReadonlySignal<Posed<Options, OwnBoard> | null>;
  /** Of the design in view, or of the one before while a check is under way. */
  readonly checked: ReadonlySignal<Checked | null>;
  readonly report = computed(
    () => (this.showsAnswer.value ? this.searchReport.value : null) ?? this.checked.value?.report ?? null,
  );
  readonly isChecking: ReadonlySignal<boolean>;
  readonly error: ReadonlySignal<Error | null>;
  readonly exports: ReadonlySignal<Reply<Design<Options>, Export[]> | null>;
  /** While the answer is in view, the player's own design to compare it with. */
  readonly yours: ReadonlySignal<{ tiles: string[]; changes: number[]; report: Report | null } | null>;

  /** It has the bound, which a check lacks. */
  private readonly searchReport = signal<Report | null>(null);
  private readonly shown = computed(() => (this.showsAnswer.value ? this.answer.value : this.work.present.value));
  private readonly answerSlot: Slot<{ answer: Draft<Options> | null; isShown: boolean }>;
  private lastBoard: { key: string; board: Promise<OwnBoard> } | null = null;
  private hasRestored = false;
  /** The player's design when the last search began. */
  private solved: Draft<Options> | null = null;

  constructor(
    name: string,
    readonly engine: Workbench<Options, OwnBoard>,
    private readonly optionsSchema: OptionsSchema<Options>,
    /** Whether the options limit how far an answer may be from the player's design. */
    private readonly limitsChanges: (options: Options) => boolean = () => false,
  ) {
    const schema = draftSchema(optionsSchema);
    this.work = new Work(name, schema, async () => draftOf((await engine.examples())[0]!.input));
    const kept = v.object({ answer: v.nullable(schema), isShown: v.boolean() });
    this.answerSlot = new Slot(`gridsmith/${name}/answer`, kept, (text) => this.work.say("warning", text));

    const posing = replies(this.shown, (draft) => this.pose(draft));
    this.posed = computed(() => posing.value?.lastValue ?? null);
    const design = computed(() => posing.value?.value?.design ?? null);
    // Checks of a running search's answers would take a core from it.
    const isLive = computed(() => this.showsAnswer.value && this.search.isRunning.value);
    const checking = replies(
      computed(() => (isLive.value ? null : design.value)),
      (asked) => engine.check(asked),
    );
    this.checked = computed(() => (isLive.value || posing.value?.error ? null : (checking.value?.value ?? null)));
    this.isChecking = computed(
      () =>
        posing.value?.question !== this.shown.value ||
        (design.value !== null && !isLive.value && checking.value?.question !== design.value),
    );
    this.error = computed(() => posing.value?.error ?? (isLive.value ? null : (checking.value?.error ?? null)));
    this.exports = replies(design, (asked) => engine.exports(asked));

    // A check takes the place of any other, so this one waits its turn.
    const ownReports = new WeakMap<Draft<Options>, Report>();
    const ownChecking = replies(
      computed(() =>
        this.showsAnswer.value && (isLive.value || !this.isChecking.value) ? this.work.present.value : null,
      ),
      async (draft) => {
        const report = ownReports.get(draft) ?? (await engine.check((await this.pose(draft)).design))?.report;
        if (report) ownReports.set(draft, report);
        return report ?? null;
      },
    );
    this.yours = computed(() => {
      const [own, posed, reply] = [this.work.present.value, this.posed.value, ownChecking.value];
      if (!this.showsAnswer.value || !own || !posed) return null;
      const { tiles } = fitted(own, posed.board);
      return {
        tiles,
        changes: changes(tiles, posed.design.tiles),
        report: reply?.question === own ? reply.value : null,
      };
    });

    // Any edit, undo or redo is of the player's own design, and brings it into view.
    this.work.present.subscribe(() => (this.showsAnswer.value = false));
  }

  async load(link: string | null): Promise<void> {
    await this.work.load();
    if (!this.hasRestored && this.work.present.value) {
      this.hasRestored = true;
      const { answer = null, isShown = false } = this.answerSlot.read() ?? {};
      this.answer.value = answer;
      this.showsAnswer.value = isShown && answer !== null;
      effect(() => this.answerSlot.write({ answer: this.answer.value, isShown: this.showsAnswer.value }));
    }
    if (link !== null) await this.work.follow(link, (draft) => this.replace(draft));
  }

  /** Starts on another design. Undo brings back the one that was in view. */
  open(design: Design<Options>): void {
    this.replace(draftOf(design));
  }

  /** Rejects, and changes nothing, if the engine cannot read the text. */
  async openText(text: string): Promise<void> {
    const current = await this.ownDesign().catch(() => this.work.present.value!);
    const { design, warnings } = await this.engine.open(text, current);
    this.open(design);
    if (warnings.length) this.work.say("warning", warnings.join("\n"));
  }

  setOptions(change: Partial<Options>, gesture?: string): void {
    const own = this.work.present.value!;
    const board = this.posed.value?.board;
    const paintedOn = own.paintedOn ?? (board ? sizeOf(board) : null);
    this.work.edit({ ...own, options: { ...own.options, ...change }, paintedOn }, gesture);
  }

  /** Edits the design in view. An answer that is edited becomes the player's own. */
  editTiles(edit: (design: Design<Options>) => Partial<Design<Options>>, gesture?: string): void {
    const [shown, board] = [this.shown.value, this.posed.value?.board];
    if (!shown || !board) return;
    const before = fitted(shown, board);
    const after = { ...before, ...edit(before) };
    if (String(after.tiles) === String(before.tiles) && String(after.locked) === String(before.locked)) return;
    batch(() => {
      if (this.showsAnswer.value) this.takeAnswer();
      this.work.edit({ ...after, paintedOn: sizeOf(board) }, gesture);
    });
  }

  takeAnswer(): void {
    if (this.answer.value) this.work.edit(this.answer.value);
    this.showsAnswer.value = false;
  }

  /** The player's own design, as the engine takes it. */
  async ownDesign(): Promise<Design<Options>> {
    return (await this.pose(this.work.present.value!)).design;
  }

  async shownDesign(): Promise<Design<Options>> {
    return (await this.pose(this.shown.value!)).design;
  }

  solve(): Promise<void> {
    return this.work.attempt(async () => {
      const goesOn = this.goesOnFromAnswer();
      const design = await (goesOn ? this.shownDesign() : this.ownDesign());
      this.solved = this.work.present.value;
      let isFirst = true;
      await this.search.start<Answer<Options>>(
        (limits, watcher) => this.engine.solve(design, limits, watcher),
        (answer) =>
          batch(() => {
            if (!answer.design) return this.work.say("warning", answer.report.sentences.join("\n"));
            this.searchReport.value = answer.report;
            this.answer.value = draftOf(answer.design);
            if (isFirst) this.showsAnswer.value = true;
            isFirst = false;
          }),
      );
      // Its report compares with where it started, and calls that the player's own.
      if (goesOn) this.searchReport.value = null;
    });
  }

  /** What a link carries of a design. */
  linked({ options, tiles, locked }: Design<Options>): object {
    return { options: withoutDefaults(this.optionsSchema, options), tiles, ...(locked.length ? { locked } : {}) };
  }

  /** A second search takes up the answer in view, so it ends no worse, unless the problem has changed since. */
  private goesOnFromAnswer(): boolean {
    const [own, answer] = [this.work.present.value!, this.answer.value];
    if (!answer || !this.showsAnswer.value || this.limitsChanges(own.options)) return false;
    const problem = ({ options, locked }: Draft<Options>) => JSON.stringify([options, locked]);
    return own === this.solved || (!own.locked.length && problem(own) === problem(answer));
  }

  private replace(draft: Draft<Options>): void {
    batch(() => {
      this.search.abandon();
      if (this.showsAnswer.value) this.takeAnswer();
      this.answer.value = null;
      this.searchReport.value = null;
      this.work.edit(draft);
    });
  }

  private async pose(draft: Draft<Options>): Promise<Posed<Options, OwnBoard>> {
    const key = JSON.stringify(draft.options);
    if (this.lastBoard?.key !== key) this.lastBoard = { key, board: this.engine.board(draft.options) };
    const board = await this.lastBoard.board.catch((error: unknown) => {
      this.lastBoard = null;
      throw error;
    });
    return { board, design: fitted(draft, board) };
  }
}
