export interface ClusterTables {
  /** The process that carries broadcasts. There is no row while none does. */
  live_lease: {
    id: 1;
    /** New at every start. */
    holder_id: string;
    /** Its machine and data folder, by which a restart knows its predecessor. */
    seat: string;
    /** Where other processes reach its API. */
    url: string;
    encoder_host: string;
    /** Null if it could not open one. */
    encoder_port: number | null;
    held_until: number;
  };
  /** Tells whether a process has the site's key, without giving the key away. */
  secret_key: {
    id: 1;
    fingerprint: string;
  };
}
