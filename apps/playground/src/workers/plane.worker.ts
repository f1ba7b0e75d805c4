import { fit } from '../compute/fit.js';
import { heatMap } from '../compute/heat-map.js';
import { mercer } from '../compute/mercer.js';
import { smoStep } from '../compute/smo-step.js';
import { serve } from './serve.js';

export const jobs = { fit, heatMap, mercer, smoStep };

serve(jobs);
