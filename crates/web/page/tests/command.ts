import { execFileSync } from "node:child_process";
import { delimiter, dirname, join, resolve } from "node:path";
import { ROOT } from "./host";

const COMMAND = resolve(ROOT, process.env.NINJA_SAFE ?? join("target", "debug", "ninja-safe"));
export const SEED = process.env.NINJA_SAFE_SEED ?? "752";

export function command(args: string[], input?: string): string {
  return execFileSync(COMMAND, args, { input, encoding: "utf8" });
}

/** Runs a line as someone who copied it would. */
export function shell(line: string, cwd?: string): string {
  const env = { ...process.env, PATH: [dirname(COMMAND), process.env.PATH].join(delimiter) };
  return execFileSync("sh", ["-c", line], { cwd, env, encoding: "utf8" });
}
