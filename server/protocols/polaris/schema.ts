import protobuf from 'protobufjs';

/**
 * The fields of Polaris's messages that are read or written here; the rest are skipped as unknown. `Text`, `U32`,
 * `U64` and `Flag` are protobuf's wrapper messages.
 */
export const schema = protobuf
  .parse(
    `syntax = "proto3";
    message Text { string value = 1; }
    message U32 { uint32 value = 1; }
    message U64 { uint64 value = 1; }
    message Flag { bool value = 1; }
    message Tag { Text key = 1; Text value = 2; }

    message FileInfo {
      Text namespace = 1; Text group = 2; Text file_name = 3; Text content = 4; U64 version = 5; Text md5 = 6;
      repeated Tag tags = 7; Flag encrypted = 8; Text public_key = 9; Text name = 10;
      Text release_time = 11 [json_name = "release_time"];
    }
    message WatchRequest { Text client_ip = 1; repeated FileInfo watch_files = 3; }
    message FileResponse { U32 code = 1; Text info = 2; FileInfo config_file = 3; }

    message Group { Text name = 2; Text namespace = 3; }
    message ListRequest { Text revision = 1; Group config_file_group = 2; map<string, string> client_labels = 12; }
    message ListResponse {
      U32 code = 1; Text info = 2; Text revision = 3; string namespace = 4; string group = 5;
      repeated FileInfo config_file_infos = 6 [json_name = "config_file_infos"];
    }

    message DraftRequest {
      Text name = 2; Text namespace = 3; Text group = 4; Text content = 5; Text format = 6; Text comment = 7;
      repeated Tag tags = 9; Flag encrypted = 16; Text encrypt_algo = 17;
    }
    enum MatchType { EXACT = 0; REGEX = 1; NOT_EQUALS = 2; IN = 3; NOT_IN = 4; RANGE = 5; }
    message Match { MatchType type = 1; Text value = 2; }
    message GrayLabel { string key = 1; Match value = 2; }
    message ReleaseRequest {
      Text namespace = 3; Text group = 4; Text file_name = 5; repeated Tag tags = 14; Text release_type = 18;
      repeated GrayLabel beta_labels = 19;
    }
    message UpsertRequest {
      Text namespace = 2; Text group = 3; Text file_name = 4; Text content = 5; Text comment = 6; Text format = 7;
      repeated Tag tags = 14; Text md5 = 15; Flag encrypted = 16; Text encrypt_algo = 17;
    }

    enum DiscoverType { UNKNOWN = 0; CONFIG_FILE = 1; CONFIG_FILE_Names = 2; CONFIG_FILE_GROUPS = 3; }
    message DiscoverRequest { DiscoverType type = 1; FileInfo config_file = 2; string revision = 3; }
    message DiscoverResponse {
      uint32 code = 1; string info = 2; string revision = 3; DiscoverType type = 4;
      FileInfo config_file = 5 [json_name = "config_file"];
      repeated FileInfo config_file_names = 6 [json_name = "config_file_names"];
      repeated Group config_file_groups = 7 [json_name = "config_file_groups"];
    }

    message Reporter { Text host = 1; }
    message ReportResponse { U32 code = 1; Text info = 2; Reporter client = 3; }
    message Service { Text name = 1; Text namespace = 2; }
    message ServiceRequest { int32 type = 1; Service service = 2; }
    message ServiceResponse { U32 code = 1; Text info = 2; int32 type = 3; Service service = 4; }`,
  )
  .root.resolveAll();

export interface Tag {
  readonly key?: string;
  readonly value?: string;
}

export interface FileName {
  readonly namespace?: string;
  readonly group?: string;
  readonly fileName?: string;
}

export interface FileInfo extends FileName {
  readonly content?: string;
  readonly version?: number;
  readonly md5?: string;
  readonly tags?: readonly Tag[];
  readonly encrypted?: boolean;
  readonly releaseTime?: string;
}

export interface WatchRequest {
  readonly clientIp?: string;
  readonly watchFiles?: readonly FileInfo[];
}

export interface Group {
  readonly namespace?: string;
  readonly name?: string;
}

export interface ListRequest {
  readonly revision?: string;
  readonly configFileGroup?: Group;
  readonly clientLabels?: Readonly<Record<string, string>>;
}

export interface FileContent {
  readonly content?: string;
  readonly format?: string;
  readonly comment?: string;
  readonly tags?: readonly Tag[];
  readonly encrypted?: boolean;
  readonly encryptAlgo?: string;
}

/** Its `name` is the file's. */
export type DraftRequest = FileContent & Omit<FileName, 'fileName'> & { readonly name?: string };

export type UpsertRequest = FileContent & FileName & { readonly md5?: string };

export interface GrayLabel {
  readonly key?: string;
  readonly value?: { readonly type?: string; readonly value?: string };
}

export interface ReleaseRequest extends FileName {
  readonly tags?: readonly Tag[];
  readonly releaseType?: string;
  readonly betaLabels?: readonly GrayLabel[];
}

export interface DiscoverRequest {
  readonly type?: string;
  readonly configFile?: FileInfo;
  readonly revision?: string;
}

/** Each response message takes the fields that it has. */
export interface Answer {
  readonly code: number;
  readonly info?: string;
  readonly configFile?: FileInfo;
  readonly revision?: string;
  readonly namespace?: string;
  readonly group?: string;
  readonly configFileInfos?: readonly FileInfo[];
  readonly configFileNames?: readonly FileInfo[];
  readonly configFileGroups?: readonly Group[];
  readonly type?: string;
}
