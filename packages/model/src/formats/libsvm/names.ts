import type { ModelType } from '../../problem/kinds.js';

/** LIBSVM's `svm_type` for each formulation. */
export const SVM_TYPES: Readonly<Record<ModelType, string>> = {
  svc: 'c_svc',
  'nu-svc': 'nu_svc',
  'one-class': 'one_class',
  svr: 'epsilon_svr',
  'nu-svr': 'nu_svr',
};

/** The kernels that LIBSVM has, with the settings that each takes. Our names are the same. */
export const KERNEL_SETTINGS = {
  linear: [],
  polynomial: ['degree', 'gamma', 'coef0'],
  rbf: ['gamma'],
  sigmoid: ['gamma', 'coef0'],
} as const;

export function isLibsvmKernel(name: string): name is keyof typeof KERNEL_SETTINGS {
  return Object.hasOwn(KERNEL_SETTINGS, name);
}
