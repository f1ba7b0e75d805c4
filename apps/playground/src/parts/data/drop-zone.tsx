import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { generate } from '../../points/generate.js';

/** A made-up table of three kinds of fruit. */
function exampleFile(): File {
  const rows = generate({ dataset: 'three', size: 300, noise: 0.5, seed: 1 }).map(
    ([x, y, label], row) =>
      `${row + 1},${Math.round(150 + 25 * x)},${(12 + 1.5 * y).toFixed(1)},${['pear', 'apple', 'orange'][label]}`,
  );
  return new File([['id,mass_g,sugar_percent,fruit', ...rows].join('\n')], 'made-up-fruit.csv');
}

interface DropZoneProps {
  readonly file?: File;
  readonly onFile: (file: File) => void;
  /** False while out of sight, when a drop would replace the file unnoticed. */
  readonly listening: boolean;
}

export function DropZone({ file, onFile, listening }: DropZoneProps): VNode {
  const picker = useRef<HTMLInputElement>(null);
  const [hovering, setHovering] = useState(false);
  // The whole window takes the drop: a near miss would make the browser leave the page.
  useEffect(() => {
    if (!listening) return;
    function handle(event: DragEvent): void {
      event.preventDefault();
      setHovering(event.type === 'dragover');
      const dropped = event.type === 'drop' && event.dataTransfer?.files[0];
      if (dropped) onFile(dropped);
    }
    const listeners = new AbortController();
    for (const type of ['dragover', 'dragleave', 'drop'] as const) {
      addEventListener(type, handle, { signal: listeners.signal });
    }
    return () => listeners.abort();
  }, [listening]);
  return (
    <section class={hovering ? 'card drop hovering' : 'card drop'} aria-label="File">
      <h2>{file?.name ?? 'Drop a file to train on it'}</h2>
      <p class="hint">
        CSV, TSV, JSON Lines or LIBSVM, plain or gzipped. It never leaves your browser.
      </p>
      <input
        ref={picker}
        type="file"
        hidden
        onChange={({ currentTarget }) => {
          if (currentTarget.files?.[0]) onFile(currentTarget.files[0]);
          currentTarget.value = '';
        }}
      />
      <div class="row">
        <button class={file ? undefined : 'primary'} onClick={() => picker.current!.click()}>
          Choose a file
        </button>
        <button onClick={() => onFile(exampleFile())}>Try an example</button>
      </div>
    </section>
  );
}
