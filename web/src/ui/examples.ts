import { useEffect, useState } from "preact/hooks";
import type { Example } from "../engine";

/** None until they have come. A module that fails to load is reported by whatever else asks it. */
export function useExamples<Input>(engine: { examples(): Promise<Example<Input>[]> }): Example<Input>[] {
  const [examples, setExamples] = useState<Example<Input>[]>([]);
  useEffect(() => void engine.examples().then(setExamples, () => setExamples([])), [engine]);
  return examples;
}
