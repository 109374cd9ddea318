import type { Inputs, Outputs } from '../api/index.ts';

export type ChangeRequest = Inputs['files']['preview'];
export type ConfigDetail = Outputs['files']['config'];
export type PlaceDetail = ConfigDetail['places'][number];
export type FileView = PlaceDetail['files'][number];
export type NamingView = Outputs['files']['naming'][number];
export type ServiceView = NonNullable<Outputs['files']['service']>;
export type NamingInstance = Outputs['files']['instances'][number];
