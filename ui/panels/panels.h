/* The parts of a frame. Each writes its lines through a pen, and knows nothing of where they land. */
#pragma once

#include "ui/panels/fields.h"
#include "ui/scene.h"

struct panel_context {
    const struct watch *watch;
    const struct model *model;
    enum view view;
    int screen_rows;
    bool brief;   /* in the overview, which does not scroll */
    bool past;    /* the watch and the model are those of the time cursor */
    bool goes_on; /* what does not fit is in another panel */
    bool bare;    /* no title says what it is */
    bool beside;  /* it is in a column right of the graph */
    const struct scene *scene;
};

/* Leaves the pen below its last line. A panel that writes nothing is left out. */
typedef void panel_fn(struct pen *pen, const struct panel_context *context);

panel_fn panel_glance, panel_cpu, panel_clocks, panel_throttling, panel_sensors, panel_power, panel_rails,
    panel_devices, panel_usb, panel_pcie, panel_disks, panel_pin_header, panel_gpio, panel_findings,
    panel_events, panel_run, panel_board, panel_more;
panel_fn panel_accelerators, panel_drive_health, panel_network, panel_file_systems, panel_processes,
    panel_busiest, panel_checks, panel_more_findings, panel_latest_events, panel_earlier_events;

/* Writes on its frame too, and leaves its place in the scene. */
void panel_graph(struct pen *outer, struct scene *scene, const struct placement *placement);

/* Parts that several panels share. */
bool is_on_pin_header(const struct model *model, const char *chip, const char *offset);
void write_port(struct pen *pen, const struct model *model, const char *port,
                int name_width); /* an open line */
void write_cores(struct pen *pen, const struct panel_context *context, int most_lines);
void write_flags(struct pen *pen, const struct panel_context *context, int most_lines);
void write_process_headings(struct pen *pen, enum process_order order, bool with_user);
void write_process_row(struct pen *pen, const struct process_row *row, double share, bool with_user);
struct process_rows recorded_processes(const struct model *model); /* the caller frees the items */

void header_title(struct pen *pen, const struct scene *scene);
void header_state(struct pen *pen, const struct scene *scene, int margin);
void header_readings(struct pen *pen, const struct scene *scene);
void header_progress(struct pen *pen, const struct scene *scene);
void header_checks(struct pen *pen, const struct watch *watch);
void footer_caution(struct pen *pen, const struct scene *scene);
void footer_keys(struct pen *pen, struct scene *scene, int max_scroll);

void overlay_menu(struct pen *pen, struct scene *scene);
void overlay_help(struct pen *pen, struct scene *scene);
void overlay_message(struct pen *pen, const struct message *message);
