import { effect, signal } from "@preact/signals";
import * as v from "valibot";
import { Slot } from "../store/storage";
import { Button } from "./controls";

const system = matchMedia("(prefers-color-scheme: dark)");
const systemTheme = signal(system.matches ? "dark" : "light");
system.addEventListener("change", ({ matches }) => (systemTheme.value = matches ? "dark" : "light"));

// A theme that cannot be stored is not worth a warning.
const slot = new Slot("gridsmith/theme", v.nullable(v.picklist(["light", "dark"])), () => {});
/** `null` follows the system. */
const chosen = signal(slot.read());
effect(() => void (document.documentElement.dataset.theme = chosen.value ?? ""));

export function ThemeButton() {
  const other = (chosen.value ?? systemTheme.value) === "dark" ? "light" : "dark";
  const choose = () => slot.write((chosen.value = other === systemTheme.value ? null : other));
  return (
    <Button kind="icon" icon={other === "dark" ? "moon" : "sun"} label={`Use the ${other} theme`} onClick={choose} />
  );
}
