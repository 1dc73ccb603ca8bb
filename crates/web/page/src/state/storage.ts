// A browser may forbid storage, or have none left. The page then only forgets.

type Area = "localStorage" | "sessionStorage";

export function remember(area: Area, key: string, value: unknown): void {
  try {
    window[area].setItem(`ninja-safe ${key}`, JSON.stringify(value));
  } catch {
    return;
  }
}

export function recall(area: Area, key: string): unknown {
  try {
    return JSON.parse(window[area].getItem(`ninja-safe ${key}`) ?? "");
  } catch {
    return undefined;
  }
}
