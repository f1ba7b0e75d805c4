import type { VNode } from 'preact';
import { useId, useMemo } from 'preact/hooks';
import { RANGES, type Range, type Store } from '../state/settings.js';
import { short } from './format.js';

export function Select<Value extends string>(props: {
  label: string;
  options: Partial<Record<Value, string>>;
  value: Value;
  onChange: (value: Value) => void;
}): VNode {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{props.label}</label>
      <select
        id={id}
        value={props.value}
        onChange={(event) => props.onChange(event.currentTarget.value as Value)}
      >
        {(Object.keys(props.options) as Value[]).map((value) => (
          <option key={value} value={value}>
            {props.options[value]}
          </option>
        ))}
      </select>
    </div>
  );
}

/** The values that a logarithmic slider stops at in each power of ten. */
const ROUND_NUMBERS = [1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8];

function notchesOf({ min, max, step }: Range): number[] {
  const notches = Array.from({ length: 101 }, (_, at) =>
    step ? min + at * step : min * ROUND_NUMBERS[at % 10] * 10 ** Math.floor(at / 10),
  );
  return notches.map((value) => +value.toFixed(6)).filter((value) => value <= max);
}

/** The slider of one numeric setting. */
export function Slider(props: Store & { name: keyof typeof RANGES; max?: number }): VNode {
  const { name, settings, update, max = RANGES[name].max } = props;
  const id = useId();
  const notches = useMemo(() => notchesOf({ ...RANGES[name], max }), [name, max]);
  const value = Math.min(settings[name], max);
  const isInfinite = name === 'C' && settings.hard && settings.type === 'svc';
  const text = short(isInfinite ? Infinity : value);
  // Edits belong to the points that they were made on.
  const reset = name === 'size' || name === 'noise' || name === 'seed' ? { edits: {} } : {};
  return (
    <div class="field slider">
      <label for={id}>{RANGES[name].label}</label>
      <span aria-hidden="true">{text}</span>
      <input
        id={id}
        type="range"
        min={0}
        max={notches.length - 1}
        value={isInfinite ? notches.length - 1 : notches.findIndex((notch) => notch >= value)}
        aria-valuetext={text}
        disabled={isInfinite}
        onInput={(event) =>
          update({ [name]: notches[event.currentTarget.valueAsNumber], ...reset })
        }
      />
    </div>
  );
}

const SWITCHES = {
  hard: 'Hard margin',
  balanced: 'Balance the classes',
  slacks: 'Draw the slacks',
};

/** The checkbox of one yes-or-no setting. */
export function Switch({ name, settings, update }: Store & { name: keyof typeof SWITCHES }): VNode {
  return (
    <label class="switch">
      <input
        type="checkbox"
        checked={settings[name]}
        onChange={(event) => update({ [name]: event.currentTarget.checked })}
      />
      {SWITCHES[name]}
    </label>
  );
}
