import { useEffect, useId, useRef } from "preact/hooks";
import { InputError } from "../engine";
import { Button, Message } from "./controls";

interface Props {
  label: string;
  text: string;
  /** What starts a comment. */
  comment: "#" | "%";
  error: Error | null;
  onChange: (text: string) => void;
}

/** Colours a line's headings, strings and comment. */
function coloured(line: string, comment: string) {
  const pieces = line.split(new RegExp(`("[^"]*"|${comment}.*|^\\[.*?\\])`));
  const kind = (piece: string) => (piece[0] === '"' ? "string" : piece[0] === "[" ? "heading" : "comment");
  return pieces.map((piece, index) => (index % 2 ? <span class={kind(piece)}>{piece}</span> : piece));
}

function marked(line: string, column: number) {
  const letters = [...line];
  const rest = letters.slice(column - 1).join("");
  const word = /^\w+|^./u.exec(rest)?.[0] ?? " ";
  return [letters.slice(0, column - 1).join(""), <mark>{word}</mark>, rest.slice(word.length)];
}

/** A plain text area whose letters are clear, over a copy that has line numbers, colours and the error. */
export function Editor({ label, text, comment, error, onChange }: Props) {
  const area = useRef<HTMLTextAreaElement>(null);
  const frame = useRef<HTMLDivElement>(null);
  const errorId = useId();
  const { line = null, column = null } = error instanceof InputError ? error : {};
  const lines = text.split(/\r\n?|\n/);

  const reveal = () => {
    const wrong = frame.current?.querySelector<HTMLElement>(".wrong");
    if (wrong) frame.current!.scrollTop = wrong.offsetTop - frame.current!.clientHeight / 2;
  };
  useEffect(() => {
    if (document.activeElement !== area.current) reveal();
  }, [line]);
  const goToError = () => {
    const at = lines.slice(0, line! - 1).reduce((sum, earlier) => sum + earlier.length + 1, (column ?? 1) - 1);
    area.current!.focus({ preventScroll: true });
    area.current!.setSelectionRange(at, at);
    reveal();
  };

  return (
    <>
      <div class="editor" ref={frame}>
        <div>
          <div class="lines" aria-hidden="true">
            {lines.map((own, index) =>
              index + 1 === line ? (
                <div class="wrong">{column ? marked(own, column) : own}</div>
              ) : (
                <div>{coloured(own, comment)}</div>
              ),
            )}
          </div>
          <textarea
            ref={area}
            value={text}
            aria-label={label}
            aria-invalid={error !== null}
            aria-describedby={error ? errorId : undefined}
            spellcheck={false}
            autocapitalize="off"
            autocomplete="off"
            onInput={(event) => onChange(event.currentTarget.value)}
          />
        </div>
      </div>
      {error && (
        <Message tone="bad">
          <p id={errorId}>{error.message}</p>
          {line !== null && <Button label={`Go to line ${line}`} onClick={goToError} />}
        </Message>
      )}
    </>
  );
}
