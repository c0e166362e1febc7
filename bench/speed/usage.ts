import { readFileSync, readdirSync } from 'node:fs';

const MS_PER_TICK = 10;

function processes() {
  return readdirSync('/proc').flatMap((name) => {
    if (!/^\d+$/.test(name)) return [];

    try {
      const fields = readFileSync(`/proc/${name}/stat`, 'utf8').split(') ').at(-1)!.split(' ').map(Number);
      // Its own user and system time, and that of its children that have ended.
      const ticks = fields.slice(11, 15).reduce((sum, part) => sum + part);

      return [{ pid: Number(name), parent: fields[1], cpuMs: ticks * MS_PER_TICK }];
    } catch {
      return [];
    }
  });
}

/** The CPU that a process and its children have used so far. */
export function cpuMsOf(pid: number): number {
  return processes()
    .filter((each) => each.pid === pid || each.parent === pid)
    .reduce((sum, each) => sum + each.cpuMs, 0);
}

/** The most memory that a process has had resident. */
export function peakMbOf(pid: number): number {
  return Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))![1]) / 1024;
}

/** How long a process's main thread has had work to do: running, or in line for a core. */
export function awakeMsOf(pid: number): number {
  const [runningNs = 0, inLineNs = 0] = readFileSync(`/proc/${pid}/schedstat`, 'utf8').split(' ').map(Number);

  return (runningNs + inLineNs) / 1e6;
}
