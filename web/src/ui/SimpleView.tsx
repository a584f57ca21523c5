import type { ComponentChildren } from "preact";
import type { Report } from "../engine";
import type { Viewer } from "../store/viewer";
import { Columns, Refusal } from "./Columns";
import { Card, type Choices } from "./controls";
import { Copyable } from "./Copyable";
import { PictureButtons } from "./PictureButtons";
import { Curve, SolveBar } from "./SolveBar";
import { StartBar, UndoButtons } from "./StartBar";
import { Details, Findings, Headline, type VerdictWords } from "./Verdict";

interface Props<Input, Shown extends { report: Report }> {
  viewer: Viewer<Input, Shown>;
  title: string;
  prompt: string;
  words: VerdictWords;
  /** What the answer's text is called. */
  answerName: string;
  /** What the search's score is called. */
  scoreName?: string;
  times?: Choices<number | null>;
  setup: ComponentChildren;
  isErrorInSetup?: boolean;
  /** The drawing. */
  children: ComponentChildren;
  onText: (text: string) => Promise<void>;
  /** By default a link carries the whole input. */
  linked?: () => Input;
}

/** The frame of the puzzles that are only posed and watched. */
export function SimpleView<Input, Shown extends { report: Report }>(props: Props<Input, Shown>) {
  const { viewer, answerName } = props;
  const { work, engine, search } = viewer;
  const report = viewer.error.value ? null : (viewer.shown.value?.report ?? null);
  const answer = viewer.answerText();
  const stage = (
    <section class="card board" aria-label="Board">
      <div class="board-head">
        <div>
          <h2>{props.title}</h2>
          <Headline report={report} words={props.words} isStale={viewer.isChecking.value} />
        </div>
        <div>
          <UndoButtons work={work} />
        </div>
      </div>
      {!props.isErrorInSetup && <Refusal error={viewer.error.value} />}
      {props.children}
    </section>
  );
  const result = (
    <>
      <SolveBar search={search} times={props.times} onStart={() => viewer.solve()} />
      {report && (
        <Card title="Result" isBusy={viewer.isChecking.value}>
          <Findings report={report} />
          {answer && <Copyable name={answerName} text={answer} fileName={`${answerName.toLowerCase()}.txt`} />}
          <PictureButtons work={work} draw={report.scene ? () => engine.picture(report) : null} />
        </Card>
      )}
      {report && (
        <Details report={report}>{props.scoreName && <Curve search={search} label={props.scoreName} />}</Details>
      )}
    </>
  );
  return (
    <>
      <StartBar
        work={work}
        engine={engine}
        prompt={props.prompt}
        onExample={(input) => viewer.pose(input)}
        onText={props.onText}
        linked={props.linked ?? (() => work.present.value)}
      />
      <Columns setup={props.setup} stage={stage} result={result} />
    </>
  );
}
