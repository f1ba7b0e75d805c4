import type { Stop } from '../../state/settings.js';

interface Lesson {
  readonly before: string;
  readonly tex: string;
  readonly after: string;
  readonly exercise: string;
}

const tex = String.raw;

export const LESSONS: Record<Stop, Lesson> = {
  margin: {
    before:
      'Many lines separate these two classes. A support vector machine picks the one with the most room on either side. Give the classes the labels y = −1 and y = +1, and write the line as f(x) = wᵀx + b = 0.',
    tex: tex`\begin{gathered} \min_{w,\,b}\ \tfrac12 \lVert w \rVert^2 \\ \text{subject to } y_i\,(w^\top x_i + b) \ge 1 \end{gathered}`,
    after:
      'The dashed margins are where f is −1 and +1. They lie 2/‖w‖ apart, so the shortest w gives the widest gap.',
    exercise: 'Drag an outlined point and the line follows. Drag a distant one and nothing moves.',
  },
  support: {
    before:
      'Each point has a weight α: how hard it pushes on the boundary, up to a limit C. At the optimum, the Karush–Kuhn–Tucker (KKT) conditions leave a point only three possibilities.',
    tex: tex`\begin{aligned} \alpha_i = 0 &\;\Rightarrow\; y_i f(x_i) \ge 1 \\ 0 < \alpha_i < C &\;\Rightarrow\; y_i f(x_i) = 1 \\ \alpha_i = C &\;\Rightarrow\; y_i f(x_i) \le 1 \end{aligned}`,
    after: 'Points with α above zero are the support vectors. The model needs none of the others.',
    exercise: 'Select a small, an outlined and a hollow point. Then erase some of the small ones.',
  },
  soft: {
    before:
      'When classes overlap, no line keeps every point beyond its margin. A soft margin lets each point fall short by a slack ξ, drawn here as a line back to its margin, and charges C for each unit of it.',
    tex: tex`\begin{gathered} \min_{w,\,b,\,\xi}\ \tfrac12 \lVert w \rVert^2 + C \sum_i \xi_i \\ \text{subject to } y_i f(x_i) \ge 1 - \xi_i,\ \ \xi_i \ge 0 \end{gathered}`,
    after:
      'A small C buys a wide margin with much slack. An infinite C allows none: a hard margin.',
    exercise: 'Lower C and watch the margin widen. Then ask for a hard margin on these points.',
  },
  dual: {
    before:
      'The same problem can be posed in the weights α alone. This is the dual, and it is what the solver works on. The points enter it only through their dot products.',
    tex: tex`\begin{gathered} \max_\alpha\ \sum_i \alpha_i - \tfrac12 \sum_{i,j} \alpha_i \alpha_j\, y_i y_j\, x_i^\top x_j \\ 0 \le \alpha_i \le C, \quad \textstyle\sum_i \alpha_i y_i = 0 \end{gathered}`,
    after:
      'No dual value exceeds any primal value, and the two meet at the optimum. A gap near zero is proof that the answer is the best there is.',
    exercise: 'Change C. The objectives move together, and the two classes’ bars always balance.',
  },
  trick: {
    before:
      'No line separates a ring from its centre. But square each coordinate, as in the chart below, and one does. The dual needs only dot products, and a kernel gives them in the new space without ever going there.',
    tex: tex`\begin{gathered} K(x, z) = (x^\top z)^2 = \varphi(x)^\top \varphi(z) \\ \varphi(x) = (x_1^2,\ \sqrt2\, x_1 x_2,\ x_2^2) \end{gathered}`,
    after: 'A flat boundary in that space is a curved one in this.',
    exercise: 'Switch to the linear kernel and see it fail, then try RBF.',
  },
  gamma: {
    before:
      'With the RBF kernel, the decision function is a sum of bumps, one on each support vector. Gamma sets how narrow they are.',
    tex: tex`f(x) = \sum_i \alpha_i y_i\, e^{-\gamma \lVert x - x_i \rVert^2} + b`,
    after:
      'Wide bumps blur into an almost straight boundary, which underfits. Narrow ones draw an island round each point, which overfits.',
    exercise: 'Raise gamma to 100. Training accuracy climbs while held-out accuracy falls.',
  },
  mercer: {
    before:
      'Not every similarity is a dot product in some space. A symmetric function is one exactly when its Gram matrix, the table of its values on any set of points, has no negative eigenvalue.',
    tex: tex`\sum_{i,j} c_i\, c_j\, K(x_i, x_j) \ge 0 \quad \text{for all } c`,
    after:
      'The sigmoid kernel, tanh(γ xᵀz + r), fails here. Its dual is no longer concave, so a solver may stop at a point that is not the best.',
    exercise: 'Switch to RBF, which passes at every gamma.',
  },
  smo: {
    before:
      'Sequential minimal optimisation (SMO) improves two weights at a time. Their signed sum must not change, so they slide along a line. It finds the best place on that line, then clips it to the box from 0 to C.',
    tex: tex`\alpha_j \leftarrow \operatorname{clip}\!\left(\alpha_j + \frac{y_j\,(E_i - E_j)}{K_{ii} + K_{jj} - 2K_{ij}}\right)`,
    after:
      'E is a point’s error, f(x) − y. The solver stops when no pair breaks the KKT conditions.',
    exercise: 'Step through the library’s own solver, and watch for a step that hits the box.',
  },
};
