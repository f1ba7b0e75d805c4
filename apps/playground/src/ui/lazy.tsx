import type { ComponentType, VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { Problem } from './panels.js';

/** A component whose code is fetched when it is first shown. */
export function lazy<Props extends object>(
  load: () => Promise<ComponentType<Props>>,
): ComponentType<Props> {
  return function Lazy(props: Props): VNode {
    const [{ View, error }, setState] = useState<{ View?: ComponentType<Props>; error?: string }>(
      {},
    );
    useEffect(() => {
      load().then(
        (View) => setState({ View }),
        () => setState({ error: 'This could not be loaded. Reload the page to try again.' }),
      );
    }, []);
    if (error) return <Problem text={error} />;
    return View ? <View {...props} /> : <p class="hint">Loading…</p>;
  };
}
