const PROBLEMS_KEPT = 5;

export type Report = ReturnType<typeof createReport>;

/** What a turn has done so far. Bull Board shows it as the job's progress, and then as its result. */
export function createReport() {
  const counts: Record<string, number> = {};
  const outcomes: Record<string, number> = {};
  const problems: string[] = [];
  const failures: string[] = [];

  return {
    /** For the bot's own figures, such as `count('pages', 32)`. */
    count: (what: string, more = 1) => void (counts[what] = (counts[what] ?? 0) + more),
    /** The fetcher counts each request here. */
    outcome: (name: string) => void (outcomes[name] = (outcomes[name] ?? 0) + 1),
    /** In words for the operator, and with no secret in them. */
    problem(text: string) {
      if (problems.length < PROBLEMS_KEPT) problems.push(text);
    },
    /** Likewise, for a site or feed that could not be read. The turn goes on, and its job then fails with this cause. */
    fail(cause: string) {
      if (failures.length < PROBLEMS_KEPT) failures.push(cause);
    },
    failure: () => failures.join('; ') || null,
    soFar: () => ({ ...counts, outcomes, ...(problems.length > 0 && { problems }) }),
  };
}
