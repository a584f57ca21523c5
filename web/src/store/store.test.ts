import { beforeEach, expect, test, vi } from "vitest";
import * as v from "valibot";
import type { Board, Part } from "../engine";
import { fitted, type Draft } from "./draft";
import { edited, redone, undone, type History } from "./history";
import { pack, unpack } from "./link";
import { Slot } from "./storage";

const board = (width: number, height: number, blocked: number[] = []): Board => ({
  title: "",
  width,
  height,
  levels: 1,
  grounds: [true, false].map((isBuildable) => ({ name: "", colour: "", isBuildable })),
  ground: Array.from({ length: width * height }, (_, index) => Number(blocked.includes(index))),
  palette: [..."abcdef"].map((id) => ({ id }) as Part),
});

test("tiles and locks keep their places on another board", () => {
  const draft: Draft<null> = { options: null, tiles: [..."abcd?f"], locked: [2, 3], paintedOn: [3, 2, 1] };
  expect(fitted(draft, board(4, 2))).toMatchObject({ tiles: [..."abc.d.f."], locked: [2, 4] });
  expect(fitted(draft, board(2, 3))).toMatchObject({ tiles: [..."abd..."], locked: [2] });
  expect(fitted(draft, board(3, 1, [2]))).toMatchObject({ tiles: [..."ab."], locked: [] });
});

test("a stroke undoes as one step, and an edit ends the redo", () => {
  let history: History<number> = { past: [], present: 0, future: [] };
  history = edited(edited(edited(history, 1, "first"), 2, "first"), 3, "second");
  expect(history.past).toEqual([0, 2]);
  expect(redone(undone(history)).present).toBe(3);
  expect(edited(undone(history), 4, "first")).toMatchObject({ past: [0, 2], present: 4, future: [] });
});

test("a link opens whole or not at all", async () => {
  const value = { name: "naïve ☢", tiles: [..."abcabc"] };
  const link = await pack(value);
  expect(await unpack(`${link}).`)).toEqual(value);
  for (const length of [0, 2, 20, link.length - 1]) await expect(unpack(link.slice(0, length))).rejects.toThrow();
  await expect(unpack(link.replace("1.", "2."))).rejects.toThrow("newer");
  await expect(unpack(await pack("x".repeat(5 << 20)))).rejects.toThrow("too much");
});

const stored = new Map<string, string>();
vi.stubGlobal("localStorage", { getItem: (key: string) => stored.get(key) ?? null, setItem: stored.set.bind(stored) });
beforeEach(() => stored.clear());

test.each([
  ["of a later format", '{"format":2,"value":5}', "key"],
  ["that is damaged", '{"format":1,"val', "key.kept"],
])("stored work %s is not lost", (_, text, keptAs) => {
  stored.set("key", text);
  const warn = vi.fn();
  const slot = new Slot("key", v.number(), warn);
  expect(slot.read()).toBeNull();
  slot.write(7);
  expect(stored.get(keptAs)).toBe(text);
  expect(warn).toHaveBeenCalledOnce();
});
