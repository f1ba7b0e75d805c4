import type { VNode } from 'preact';
import { withDataset } from '../state/presets.js';
import { DATASETS, KERNELS, type Store } from '../state/settings.js';
import { Select, Slider } from '../ui/controls.js';

export function DatasetSelect(props: Store & { options?: Partial<typeof DATASETS> }): VNode {
  const { settings, update, options = DATASETS } = props;
  return (
    <Select
      label="Data set"
      options={options}
      value={settings.dataset}
      onChange={(dataset) => update(withDataset(settings, dataset))}
    />
  );
}

/** The choice of kernel, with a slider for each parameter that it has. */
export function KernelControls(store: Store): VNode {
  const { kernel } = store.settings;
  return (
    <>
      <Select
        label="Kernel"
        options={KERNELS}
        value={kernel}
        onChange={(kernel) => store.update({ kernel })}
      />
      {kernel !== 'linear' && <Slider name="gamma" {...store} />}
      {kernel === 'polynomial' && <Slider name="degree" {...store} />}
      {(kernel === 'polynomial' || kernel === 'sigmoid') && <Slider name="coef0" {...store} />}
    </>
  );
}
