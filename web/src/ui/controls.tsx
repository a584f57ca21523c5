// Buttons and form fields. Each has a label that a screen reader finds.
import type { ComponentChildren } from "preact";
import { useEffect, useId, useState } from "preact/hooks";
import { Icon, type IconName } from "../icons/Icon";
import { spoken } from "./wording";

interface ButtonProps {
  label: string;
  icon?: IconName;
  /** "icon" shows the label only as a tooltip. */
  kind?: "primary" | "icon";
  disabled?: boolean;
  onClick: () => unknown;
}

export function Button({ label, icon, kind, disabled, onClick }: ButtonProps) {
  return (
    <button
      type="button"
      class={kind ? `button ${kind}-button` : "button"}
      title={kind === "icon" ? label : undefined}
      disabled={disabled}
      onClick={() => void onClick()}
    >
      {icon && <Icon name={icon} />}
      <span class={kind === "icon" ? "unseen" : undefined}>{label}</span>
    </button>
  );
}

export type Choices<T> = readonly (readonly [value: T, label: string, icon?: IconName])[];

interface FieldProps<T> {
  label: string;
  value: T;
  onChange: (value: T) => unknown;
}

export function Select<T>({ label, value, choices, onChange }: FieldProps<T> & { choices: Choices<T> }) {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <select
        id={id}
        value={choices.findIndex(([choice]) => choice === value)}
        onChange={(event) => onChange(choices[event.currentTarget.selectedIndex]![0])}
      >
        {choices.map(([, name], index) => (
          <option value={index}>{name}</option>
        ))}
      </select>
    </div>
  );
}

/** Radio buttons in one strip. */
export function Segments<T>({ label, value, choices, onChange }: FieldProps<T> & { choices: Choices<T> }) {
  const group = useId();
  return (
    <div class="segments" role="radiogroup" aria-label={label}>
      {choices.map(([choice, name, icon]) => (
        <label>
          <input type="radio" name={group} checked={choice === value} onChange={() => onChange(choice)} />
          {icon && <Icon name={icon} />}
          <span>{name}</span>
        </label>
      ))}
    </div>
  );
}

export function Tick({ label, value, onChange, children }: FieldProps<boolean> & { children?: ComponentChildren }) {
  return (
    <label class="tick">
      <input type="checkbox" checked={value} onChange={(event) => onChange(event.currentTarget.checked)} />
      {children}
      <span>{label}</span>
    </label>
  );
}

interface NumberProps extends FieldProps<number | null> {
  /** What an empty field means. */
  blank?: string;
  least?: number;
  hasFractions?: boolean;
  /** Drawn before the label, which is then beside the field. */
  children?: ComponentChildren;
}

/** It keeps what is typed, and passes on only a number, or `null` for nothing. */
export function NumberField({ label, value, blank, least = 0, hasFractions, children, onChange }: NumberProps) {
  const id = useId();
  const [typed, setTyped] = useState<string | null>(null);
  useEffect(() => setTyped(null), [value]);
  const read = (text: string) => (text.trim() === "" ? null : Number(text.replace(/[ _]|,(?=\d{3}\b)/g, "")));
  const fits = (number: number | null) =>
    number === null || (number >= least && (hasFractions ? Number.isFinite(number) : Number.isSafeInteger(number)));
  const isWrong = typed !== null && !fits(read(typed));
  return (
    <div class="field number-field">
      <label for={id}>
        {children}
        <span>{label}</span>
      </label>
      <input
        id={id}
        type="text"
        inputMode={hasFractions ? "text" : "numeric"}
        autocomplete="off"
        placeholder={blank}
        value={typed ?? value ?? ""}
        aria-invalid={isWrong}
        onInput={(event) => setTyped(event.currentTarget.value)}
        onChange={(event) => {
          const number = read(event.currentTarget.value);
          if (!fits(number)) return;
          setTyped(null);
          onChange(number);
        }}
      />
      {isWrong && (
        <small role="alert">
          Give a {hasFractions ? "" : "whole "}number{least > -Infinity && ` from ${least} up`}.
        </small>
      )}
    </div>
  );
}

/** `isBusy` tells a screen reader that what it holds is about to change. */
export function Card({ title, isBusy, children }: { title: string; isBusy?: boolean; children: ComponentChildren }) {
  return (
    <section class="card" aria-label={title} aria-busy={isBusy}>
      <h2>{title}</h2>
      {children}
    </section>
  );
}

/** A section that opens. What it holds is drawn only then. */
export function Fold({
  title,
  note,
  startsOpen = false,
  children,
}: {
  title: string;
  note?: string;
  startsOpen?: boolean;
  children: ComponentChildren;
}) {
  const [isOpen, setOpen] = useState(startsOpen);
  return (
    <details class="fold" open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        <Icon name="next" />
        {title}
        {note && <small>{note}</small>}
      </summary>
      {isOpen && <div class="stack">{children}</div>}
    </details>
  );
}

/** Choices whose labels are their own names, in words. */
export const named = (names: string[]): Choices<string> => names.map((name) => [name, spoken(name)]);

export function Message({ tone, children }: { tone: "good" | "warning" | "bad"; children: ComponentChildren }) {
  return (
    <div class={`message ${tone}`} role={tone === "bad" ? "alert" : "status"}>
      <Icon name={tone === "good" ? "good" : "alert"} />
      {children}
    </div>
  );
}
