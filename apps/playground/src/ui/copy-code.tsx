import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';

/** Copies a program, and shows it too: a page without HTTPS has no clipboard. */
export function CopyCode({ write }: { write: () => string }): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const [{ code, copied }, setState] = useState({ code: '', copied: false });
  async function copy(): Promise<void> {
    const code = write();
    setState({ code, copied: false });
    dialog.current!.showModal();
    await navigator.clipboard.writeText(code);
    setState({ code, copied: true });
  }
  return (
    <>
      <button
        onClick={() => void copy().catch(() => dialog.current!.querySelector('textarea')!.select())}
      >
        Copy as code
      </button>
      <dialog ref={dialog} aria-label="This model as code">
        <p role="status">
          {copied ? 'Copied.' : 'Copy this program.'} Save it as <code>train.mjs</code> in a project
          that has the packages, and run <code>node train.mjs</code>.
        </p>
        <textarea aria-label="Program" readOnly rows={16} wrap="off" value={code} />
        <button onClick={() => dialog.current!.close()}>Close</button>
      </dialog>
    </>
  );
}
