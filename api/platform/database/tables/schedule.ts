export interface ScheduleTables {
  schedules: {
    program_id: string;
    time_zone: string;
    updated_at: number;
  };
  schedule_slots: {
    program_id: string;
    /** Since Monday 00:00, on the clock of the schedule's zone. */
    start_minute: number;
    /** On that clock too, so a show that spans a clock change runs longer or shorter. */
    duration_minutes: number;
  };
}
