import { useEffect, useRef, useState } from "preact/hooks";
import type { Example } from "../engine";
import { pack } from "../store/link";
import type { Work } from "../store/work";
import { Button, Message } from "./controls";
import { Copyable } from "./Copyable";
import { useExamples } from "./examples";

interface Props<Input, Kept> {
  work: Work<Kept>;
  engine: { examples(): Promise<Example<Input>[]>; decode(file: Uint8Array): Promise<string> };
  /** What can be pasted, such as "Paste a planner code". */
  prompt: string;
  onExample: (input: Input) => void;
  /** Rejects, and changes nothing, if the text cannot be read. */
  onText: (text: string) => Promise<void>;
  /** What a link is to carry. */
  linked: () => unknown;
}

/** Far more than any puzzle's input, and little enough to hold in memory. */
const MOST_FILE_BYTES = 32 << 20;

const isTyping = ({ target }: Event) => target instanceof Element && target.matches("textarea, input[type=text]");

/** The ways in and out that every puzzle has: examples, pasting, files, links, and the keys for undo. */
export function StartBar<Input, Kept>(props: Props<Input, Kept>) {
  const { work, engine, prompt } = props;
  const examples = useExamples(engine);
  const [text, setText] = useState("");
  const [link, setLink] = useState<string | null>(null);
  const [isDragging, setDragging] = useState(false);
  const chooser = useRef<HTMLInputElement>(null);
  const notice = work.notice.value;

  const openText = (pasted: string) => {
    setText(pasted);
    return work.attempt(() => props.onText(pasted).then(() => setText("")));
  };
  const openFile = (file: File) =>
    work.attempt(async () => {
      if (file.size > MOST_FILE_BYTES) throw new Error(`it is larger than ${MOST_FILE_BYTES >> 20} MiB`);
      await props.onText(await engine.decode(new Uint8Array(await file.arrayBuffer())));
    }, `${file.name}: `);
  const share = () =>
    work.attempt(async () =>
      setLink(`${location.href.split("#")[0]}#${work.name}/${await pack(await props.linked())}`),
    );

  useEffect(() => setLink(null), [work.present.value]);
  useEffect(() => {
    const listening = new AbortController();
    const on = <K extends keyof DocumentEventMap>(type: K, listener: (event: DocumentEventMap[K]) => void) =>
      document.addEventListener(type, listener, { signal: listening.signal });
    on("paste", (event) => {
      const pasted = event.clipboardData?.getData("text");
      const isEmptyBox =
        event.target instanceof HTMLTextAreaElement && event.target.matches(".paste") && !event.target.value;
      if (!pasted || (isTyping(event) && !isEmptyBox)) return;
      event.preventDefault();
      void openText(pasted);
    });
    on("dragover", (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      setDragging(true);
    });
    on("dragleave", (event) => event.relatedTarget ?? setDragging(false));
    on("drop", (event) => {
      const file = event.dataTransfer?.files[0];
      setDragging(false);
      if (!file) return;
      event.preventDefault();
      void openFile(file);
    });
    on("keydown", (event) => {
      const key = event.key.toLowerCase();
      if (!(event.ctrlKey || event.metaKey) || isTyping(event) || (key !== "z" && key !== "y")) return;
      event.preventDefault();
      if (key === "y" || event.shiftKey) work.redo();
      else work.undo();
    });
    return () => listening.abort();
  }, [props.onText]);

  return (
    <section class="start" aria-label="Open and share">
      <div class="start-bar">
        <div class="paste-box">
          <textarea
            class="paste"
            rows={text.includes("\n") ? 4 : 1}
            value={text}
            placeholder={prompt}
            aria-label={prompt}
            spellcheck={false}
            onInput={(event) => setText(event.currentTarget.value)}
          />
          {text.trim() && <Button label="Open" onClick={() => openText(text)} />}
        </div>
        <select
          aria-label="Examples"
          value=""
          onChange={({ currentTarget }) => {
            work.notice.value = null;
            props.onExample(examples[Number(currentTarget.value)]!.input);
            currentTarget.value = "";
          }}
        >
          <option value="" disabled>
            Examples
          </option>
          {examples.map(({ name, about }, index) => (
            <option value={index} title={about}>
              {name}
            </option>
          ))}
        </select>
        <Button icon="open" label="File" onClick={() => chooser.current?.click()} />
        <Button icon="link" label="Share" onClick={share} />
        <input
          ref={chooser}
          type="file"
          hidden
          onChange={({ currentTarget }) => {
            const file = currentTarget.files?.[0];
            if (file) void openFile(file).then(() => (currentTarget.value = ""));
          }}
        />
      </div>
      {notice && (
        <Message tone={notice.tone}>
          <p>{notice.text}</p>
          <Button kind="icon" icon="bad" label="Dismiss" onClick={() => (work.notice.value = null)} />
        </Message>
      )}
      {link && (
        <div class="card link">
          <Copyable name="Link" text={link} />
          <Button label="Close" onClick={() => setLink(null)} />
        </div>
      )}
      {isDragging && <div class="drop-zone">Drop the file to open it</div>}
    </section>
  );
}

export function UndoButtons<Kept>({ work }: { work: Work<Kept> }) {
  return (
    <>
      <Button kind="icon" icon="undo" label="Undo" disabled={!work.canUndo.value} onClick={() => work.undo()} />
      <Button kind="icon" icon="redo" label="Redo" disabled={!work.canRedo.value} onClick={() => work.redo()} />
    </>
  );
}
