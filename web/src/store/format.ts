/** The version of links and of what the browser keeps. `docs/page.md` describes it. */
export const FORMAT = 1;

export class NewerFormat extends Error {
  constructor(format: number) {
    super(`It is from a newer Gridsmith: its format is ${format}, and this page reads up to ${FORMAT}.`);
  }
}
