import { signal } from "@preact/signals";
import { Chip } from "./icons/Chip";
import { TABS } from "./puzzles";
import { Loading } from "./ui/Columns";
import { ThemeButton } from "./ui/ThemeButton";

const current = signal(TABS[0]);

/** Shows the puzzle that the address names, and opens the design that a link carries after it. */
export function followAddress(): void {
  const [, name, link = null] = /^#([^/]*)(?:\/(.+))?/.exec(location.hash) ?? [];
  const tab = TABS.find((other) => other.name === name) ?? TABS[0];
  current.value = tab;
  document.title = `${tab.heading} · Gridsmith`;
  // Otherwise a reload would open the link again, over the edits made since.
  if (link !== null) history.replaceState(null, "", `#${tab.name}`);
  void tab.state.load(link);
}

export function App() {
  const { name, heading, state, View } = current.value;
  return (
    <>
      <header>
        <div class="brand">
          <svg viewBox="0 0 24 24" aria-hidden="true">
            <path d="M1.5 1.5h9v9h-9zM1.5 13.5h9v9h-9zM13.5 13.5h9v9h-9z" />
            <path d="m18 .8 5.2 5.2-5.2 5.2L12.8 6z" />
          </svg>
          <b>Gridsmith</b>
          <p>Finds what to build where in your game.</p>
        </div>
        <nav aria-label="Puzzles">
          {TABS.map((tab) => (
            <a
              href={`#${tab.name}`}
              aria-current={tab.name === name ? "page" : undefined}
              class={tab.state.search.isRunning.value ? "running" : undefined}
            >
              <Chip look={tab.look} />
              {tab.label}
            </a>
          ))}
        </nav>
        <ThemeButton />
      </header>
      <main class={name}>
        <h1>{heading}</h1>
        {state.work.present.value === null ? <Loading notice={state.work.notice.value} /> : <View />}
      </main>
      <footer>
        Everything runs on this machine, and nothing that you paste leaves it. Every answer has passed its game's
        referee.
      </footer>
    </>
  );
}
