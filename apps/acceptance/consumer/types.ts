import { defineKernel, rbf } from '@svm/kernels';
import { svc } from '@svm/model';
import { readLibsvm } from '@svm/model/formats';
import { loadModel as loadPlain } from '@svm/model/predict';
import { trainTable } from '@svm/model/table';
import { interiorPoint, type Solver } from '@svm/qp';
import { smo } from '@svm/smo';

export const solvers: Solver[] = [smo(), interiorPoint()];
export const readers = [loadPlain, readLibsvm, trainTable];

const model = svc({ kernel: rbf() }).fit([[0], [1]], ['cat', 'dog']);
export const label: string = model.predict([[0]])[0];
// @ts-expect-error Labels keep their type.
export const count: number = model.predictOne([0]);

const same = defineKernel('same', (a: string, b: string) => Number(a === b));
// @ts-expect-error The kernel sets the type of the rows.
svc({ kernel: same }).fit([1, 2], [true, false]);
