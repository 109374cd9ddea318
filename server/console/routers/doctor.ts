import * as z from 'zod';
import { Doctor } from '../../tools/doctor/doctor.ts';
import { procedure, router } from '../trpc.ts';

const findingInput = z.object({ id: z.string() });

export const doctorRouter = router({
  examine: procedure
    .input(z.object({ wait: z.boolean() }).optional())
    .query(({ ctx, input }) => ctx.tools.get(Doctor).examine(input)),

  fix: procedure.input(findingInput).mutation(({ ctx, input }) => ctx.tools.get(Doctor).fix(input.id)),

  dismiss: procedure.input(findingInput).mutation(({ ctx, input }) => ctx.tools.get(Doctor).dismiss(input.id)),

  showDismissed: procedure.mutation(({ ctx }) => ctx.tools.get(Doctor).showDismissed()),
});
