// How much of the seeded tests runs. FUZZ_SEED and FUZZ_SCALE explore further than the fixed, quick default.

/** The FUZZ_SCALE at which a test runs its full count of cases. CI uses it. */
const FULL_SCALE = 12;

/** A test names its full count. By default a twelfth of that runs, and at least one case. */
export function runsOf(count) {
  return Math.ceil((count * Number(process.env.FUZZ_SCALE ?? 1)) / FULL_SCALE);
}

/** `least` is for a test that judges its cases together, and needs that many of them at any scale. */
export function seedsFor(count, least = 1) {
  return Array.from(
    { length: Math.max(runsOf(count), least) },
    (_, index) => Number(process.env.FUZZ_SEED ?? 0) + index,
  );
}

/** A share of a list of slow cases that are alike, spread evenly over it. CI gets them all. */
export function sampleOf(cases) {
  const count = Math.min(runsOf(cases.length), cases.length);
  return Array.from({ length: count }, (_, index) => cases[Math.floor(((index + 0.5) * cases.length) / count)]);
}
