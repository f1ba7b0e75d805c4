import katex from 'katex';
import 'katex/dist/katex.min.css';
import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

export function Formula({ tex }: { tex: string }): VNode {
  const holder = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => katex.render(tex, holder.current!, { displayMode: true }), [tex]);
  return <div ref={holder} class="formula" />;
}
