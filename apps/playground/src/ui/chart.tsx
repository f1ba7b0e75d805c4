import { plot, type PlotOptions } from '@observablehq/plot';
import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { useWidth } from './use-width.js';

/** An Observable Plot chart as wide as its container. */
export function Chart({ label, options }: { label: string; options: PlotOptions }): VNode {
  const holder = useRef<HTMLDivElement>(null);
  const width = useWidth(holder);
  useLayoutEffect(() => {
    if (width === 0) return;
    const style = { fontSize: '12px', fontFamily: 'inherit' };
    holder.current!.replaceChildren(
      plot({ width, height: 190, marginTop: 28, marginBottom: 38, style, ...options }),
    );
  }, [options, width]);
  return <div ref={holder} class="chart" role="img" aria-label={label} />;
}
