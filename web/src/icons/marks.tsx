// What is drawn over a part, on its 32 x 32.

export function LoadBar({ load }: { load: number }) {
  return (
    <>
      <rect x="4" y="27.6" width="24" height="2.6" rx="1.3" fill="#fff" opacity=".7" />
      <rect x="4" y="27.6" width={24 * Math.min(1, Math.max(0, load))} height="2.6" rx="1.3" fill="#18202c" />
    </>
  );
}

export const LockMark = () => (
  <g transform="translate(21.5 -1)">
    <rect width="11.5" height="11.5" rx="3.5" fill="#18202c" stroke="#fff" stroke-width=".8" />
    <path d="M3.2 5.4h5.1v3.8H3.2z" fill="#fff" />
    <path d="M4.2 5.4V4a1.55 1.55 0 0 1 3.1 0v1.4" fill="none" stroke="#fff" />
  </g>
);

/** Red for a part that fails, and amber for one that only does nothing. */
export function AlarmMark({ isIdle }: { isIdle: boolean }) {
  const colour = isIdle ? "#b87400" : "#e5252a";
  return (
    <>
      {!isIdle && <rect width="32" height="32" rx="5.5" fill="none" stroke={colour} stroke-width="2.6" />}
      <circle cx="28" cy="27.5" r="5.2" fill={colour} stroke="#fff" stroke-width=".8" />
      <path d="M28 24.8v2.9M28 30.1v.1" stroke="#fff" stroke-width="1.5" stroke-linecap="round" />
    </>
  );
}

export const ChangeMark = () => (
  <path class="changed" d="M27.5 1.5l3 3-3 3-3-3z" fill="#18202c" stroke="#fff" stroke-width=".9" />
);
