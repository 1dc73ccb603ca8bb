import type { JSX } from "preact";

/** The head of a table that has a column for each wheel. */
export function Letters({ letters }: { letters: string[] }): JSX.Element {
  return (
    <thead>
      <tr>
        <td />
        {letters.map((letter) => (
          <th key={letter} scope="col">
            {letter}
          </th>
        ))}
      </tr>
    </thead>
  );
}
