import type { ComponentChildren } from "preact";
import type { Figure, Report } from "../engine";
import { Icon } from "../icons/Icon";
import { Message } from "./controls";
import { capital, short } from "./wording";

/** The players' word for each verdict. */
export interface VerdictWords extends Record<Report["verdict"], string> {
  /** The verdict is all, and no figure stands beside it. */
  hasNoScore?: boolean;
}

const TONES = { yes: "good", no: "bad", unknown: "warning" } as const;

export function Amount({ figure }: { figure: Figure }) {
  return (
    <>
      {figure.text}
      {figure.unit && <small> {figure.unit}</small>}
    </>
  );
}

/** The verdict in a word, and the main figure. `isStale` dims them while a new check is under way. */
export function Headline({
  report,
  words,
  isStale = false,
}: {
  report: Report | null;
  words: VerdictWords;
  isStale?: boolean;
}) {
  const figure = words.hasNoScore ? undefined : report?.figures[0];
  return (
    <div class="headline" aria-busy={isStale}>
      {report && (
        <span class={`badge ${TONES[report.verdict]}`}>
          <Icon name={TONES[report.verdict]} />
          {words[report.verdict]}
        </span>
      )}{" "}
      {figure && (
        <strong>
          {figure.text}{" "}
          <small>{figure.unit.includes("/") ? figure.unit : `${figure.name.toLowerCase()} ${figure.unit}`}</small>
        </strong>
      )}
    </div>
  );
}

const laterSentences = ({ sentences, answer }: Report) => sentences.slice(1).filter((sentence) => sentence !== answer);

function change(from: number, to: number): string {
  if (from === to || from === 0) return "";
  const size =
    from > 0 ? `${short(Math.abs(Math.round((1000 * (to - from)) / from) / 10))}%` : short(Math.abs(to - from));
  return `${to > from ? "+" : "−"}${size}`;
}

/** A report's first sentence, figures and warnings. With `yours`, each figure stands beside the player's own. */
export function Findings({ report, yours }: { report: Report; yours?: Report | null }) {
  const [first] = report.sentences;
  // The reasons for a refusal belong beside it.
  const reasons = report.verdict === "yes" ? [] : laterSentences(report);
  return (
    <>
      {first && <p class="first-sentence">{first}</p>}
      {reasons.length > 0 && <Sentences sentences={reasons} />}
      {report.figures.length > 0 && (
        <table class="figures">
          {yours && (
            <thead>
              <tr>
                <td />
                <th scope="col">Yours</th>
                <th scope="col">Answer</th>
              </tr>
            </thead>
          )}
          <tbody>
            {report.figures.map((figure, row) => {
              const own = yours?.figures.find(({ name, unit }) => name === figure.name && unit === figure.unit);
              return (
                <tr>
                  <th scope="row">
                    {capital(figure.name)}
                    {figure.unit && `, ${figure.unit}`}
                  </th>
                  {yours && <td class="own">{own?.text ?? "–"}</td>}
                  <td>
                    {figure.text}
                    {own && row === 0 && <small class="change">{change(own.value, figure.value)}</small>}
                  </td>
                </tr>
              );
            })}
          </tbody>
        </table>
      )}
      {report.warnings.map((warning) => (
        <Message tone="warning">
          <p>{warning}</p>
        </Message>
      ))}
    </>
  );
}

export function Sentences({ sentences }: { sentences: string[] }) {
  return (
    <ul class="sentences" tabIndex={0} aria-label="Details">
      {sentences.map((sentence) => (
        <li>{sentence}</li>
      ))}
    </ul>
  );
}

/** The rest of a report's sentences, and whatever else is for the curious. */
export function Details({ report, children }: { report: Report; children: ComponentChildren }) {
  const sentences = report.verdict === "yes" ? laterSentences(report) : [];
  return (
    <section class="card details" aria-label="In detail">
      {sentences.length > 0 && <Sentences sentences={sentences} />}
      {children}
    </section>
  );
}
