const HOUR_MS = 3_600_000;

export function inHours(hours: number): Date {
  return new Date(Date.now() + hours * HOUR_MS);
}

export function daysAgo(days: number): Date {
  return inHours(-24 * days);
}
