import { describeFile, trainFile } from '../compute/file.js';
import { serve } from './serve.js';

export const jobs = { describeFile, trainFile };

serve(jobs);
