import type { VNode } from 'preact';

export function DataTable(props: {
  label: string;
  head: readonly string[];
  rows: readonly (readonly string[])[];
}): VNode {
  return (
    <div class="scroll" tabIndex={0} role="group" aria-label={props.label}>
      <table class="rows">
        <thead>
          <tr>
            {props.head.map((name, at) => (
              <th key={at} scope="col">
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {props.rows.map((row, at) => (
            <tr key={at}>
              {row.map((cell, column) => (
                <td key={column}>{cell}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
