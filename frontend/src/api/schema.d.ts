// Written from the server's OpenAPI document by `npm run types`.

export interface paths {
    "/healthz": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Health */
        get: operations["health"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/session": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Session */
        get: operations["get_session"];
        put?: never;
        /**
         * Sign In
         * @description Trade a token, or the code of a sign-in link, for a cookie.
         */
        post: operations["sign_in"];
        /** Sign Out */
        delete: operations["sign_out"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/usage": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Usage
         * @description How much of the quota is taken.
         */
        get: operations["get_usage"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/users": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Users */
        get: operations["list_users"];
        put?: never;
        /** Add User */
        post: operations["add_user"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/users/{name}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /**
         * Remove User
         * @description Their projects go too.
         */
        delete: operations["remove_user"];
        options?: never;
        head?: never;
        /** Change User */
        patch: operations["change_user"];
        trace?: never;
    };
    "/api/v1/admin/users/{name}/token": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Renew Token
         * @description It ends the user's earlier token and sessions.
         */
        post: operations["renew_token"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/users/{name}/link": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Make Link
         * @description It signs one browser in, within the hour.
         */
        post: operations["make_link"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/model-hosts": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Model Hosts */
        get: operations["get_model_hosts"];
        /**
         * Set Model Hosts
         * @description Jobs that use a host which is dropped are stopped. The server's own model keeps its host.
         */
        put: operations["set_model_hosts"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/audit": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Audit
         * @description The latest first.
         */
        get: operations["list_audit"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/studies": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Studies
         * @description The latest first.
         */
        get: operations["list_studies"];
        put?: never;
        /**
         * Create Study
         * @description Keep the documents and the question. No model sees them until `read`.
         */
        post: operations["create_study"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/studies/{project_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Study */
        get: operations["get_study"];
        put?: never;
        post?: never;
        /**
         * Delete Study
         * @description Any work is stopped. The documents, the log and the answers all go.
         */
        delete: operations["delete_study"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/studies/{project_id}/export": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Export Study
         * @description A ZIP file of the documents, the questions asked, and the study's folder.
         */
        get: operations["export_study"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/studies/{project_id}/read": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Read Study
         * @description Read the documents and cast the scenario. It then waits, in the state `ready`.
         */
        post: operations["read_study"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/studies/{project_id}/run": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Run Study
         * @description Run the saved scenario, and write the report. Only what has changed is run again.
         */
        post: operations["run_study"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/studies/{project_id}/pause": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Pause Study */
        post: operations["pause_study"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/studies/{project_id}/stop": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Stop Study
         * @description Finished work is kept, and the scenario may be edited again.
         */
        post: operations["stop_study"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/studies/{project_id}/resume": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Resume Study
         * @description Go on after a pause, a failure or the death of the worker.
         */
        post: operations["resume_study"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/studies/{project_id}/cost": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Study Cost
         * @description What the study still lacks would spend. No model is called.
         */
        get: operations["get_study_cost"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/studies/{project_id}/log": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Study Log */
        get: operations["get_study_log"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/studies/{project_id}/events": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Follow Study
         * @description `log` for each entry, under its number; `state` at each change; `end` when work is over.
         */
        get: operations["follow_study"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/studies/{project_id}/graph": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Study Graph
         * @description It grows while the documents are read.
         */
        get: operations["get_study_graph"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/studies/{project_id}/scenario": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Study Scenario */
        get: operations["get_study_scenario"];
        /**
         * Save Study Scenario
         * @description 422 names each field at fault. 409 `stale` means that another save came first.
         */
        put: operations["save_study_scenario"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/studies/{project_id}/drafts": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Study Drafts
         * @description The documents that read as policy drafts. Only a variant is judged clause by clause.
         */
        get: operations["list_study_drafts"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/studies/{project_id}/own-data": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Upload Study Data
         * @description Read a file of your own. It counts once you save the scenario with these tables in it.
         */
        post: operations["upload_study_data"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/studies/{project_id}/bands": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Study Bands
         * @description Support and opposition over time, in the runs that have ended.
         */
        get: operations["get_study_bands"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/studies/{project_id}/timeline": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Study Timeline
         * @description One run's counts, by round and by move.
         */
        get: operations["get_study_timeline"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/studies/{project_id}/actions": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Study Actions
         * @description One run's actions, in order. `around` takes a row, and chooses the page that holds it.
         */
        get: operations["list_study_actions"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/studies/{project_id}/overlay": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Study Overlay
         * @description The simulated ties of one run, to lay over the graph.
         */
        get: operations["get_study_overlay"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/studies/{project_id}/report": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Study Report
         * @description Typed blocks. Every text in them is plain, and is to be set as text.
         */
        get: operations["get_study_report"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/studies/{project_id}/report/chapters/{number}/retry": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Retry Study Chapter
         * @description Have a chat model research and write one of its chapters afresh.
         */
        post: operations["retry_study_chapter"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/studies/{project_id}/charts/{name}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Study Chart
         * @description SVG, for an `img`.
         */
        get: operations["get_study_chart"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/studies/{project_id}/comparison": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Study Comparison */
        get: operations["get_study_comparison"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/studies/{project_id}/cite": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Study Citation */
        get: operations["get_study_citation"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/studies/{project_id}/files/{name}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Download Study File */
        get: operations["download_study_file"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/studies/{project_id}/ask": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Ask Study */
        post: operations["ask_study"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/studies/{project_id}/interviews": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Interview In Study */
        post: operations["interview_in_study"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/studies/{project_id}/surveys": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Survey In Study */
        post: operations["survey_in_study"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/studies/{project_id}/exchanges": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Study Exchanges
         * @description The latest first.
         */
        get: operations["list_study_exchanges"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/studies/{project_id}/surveys/{survey_id}/csv": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Download Study Survey */
        get: operations["download_study_survey"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/modules": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Modules
         * @description Every world and agent that this user may run, each with the fields of its form.
         */
        get: operations["list_modules"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/modules/validate": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Validate World
         * @description Make every module, and take no step. A world with faults is a verdict, and no error.
         */
        post: operations["validate_world"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/worlds": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Worlds */
        get: operations["list_worlds"];
        put?: never;
        /**
         * Start World
         * @description The same request again gives the same study.
         */
        post: operations["start_world"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/worlds/{project_id}/result": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get World Result */
        get: operations["get_world_result"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/worlds/{project_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get World */
        get: operations["get_world"];
        put?: never;
        post?: never;
        /** Delete World */
        delete: operations["delete_world"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/worlds/{project_id}/events": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Follow World
         * @description `state` at each change, then `end`.
         */
        get: operations["follow_world"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/worlds/{project_id}/stop": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Stop World
         * @description Finished work is kept.
         */
        post: operations["stop_world"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/worlds/{project_id}/resume": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Resume World */
        post: operations["resume_world"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/worlds/{project_id}/report": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get World Report
         * @description One file that works offline. Without `download`, it can be shown in a frame.
         */
        get: operations["get_world_report"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/panels": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Panels */
        get: operations["list_panels"];
        put?: never;
        /**
         * Start Panel
         * @description The same request again gives the same panel.
         */
        post: operations["start_panel"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/panels/{project_id}/result": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Panel Result */
        get: operations["get_panel_result"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/panels/{project_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Panel */
        get: operations["get_panel"];
        put?: never;
        post?: never;
        /** Delete Panel */
        delete: operations["delete_panel"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/panels/{project_id}/events": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Follow Panel
         * @description `state` at each change, then `end`.
         */
        get: operations["follow_panel"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/panels/{project_id}/stop": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Stop Panel
         * @description Finished work is kept.
         */
        post: operations["stop_panel"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/panels/{project_id}/resume": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Resume Panel */
        post: operations["resume_panel"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/panels/{project_id}/report": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Panel Report
         * @description One file that works offline. Without `download`, it can be shown in a frame.
         */
        get: operations["get_panel_report"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/custom/classes": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Classes
         * @description Custom modules are those of the last scan, and only an administrator sees them.
         */
        get: operations["list_classes"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/custom/list": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Custom */
        get: operations["list_custom"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/custom/status": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Custom Status */
        get: operations["get_custom_status"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/custom/scan": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Scan Custom
         * @description This runs the workspace's files, in a process of their own. A broken one spoils no other.
         */
        post: operations["scan_custom"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/custom/rescan": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Rescan Custom
         * @description The path may stand in the query or in the body.
         */
        post: operations["rescan_custom"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/custom/clean": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Clean Custom
         * @description Forget the last scan, and remove the descriptions that it wrote. The modules' files stay.
         */
        post: operations["clean_custom"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/custom/test": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Try Custom
         * @description Run the custom modules, or one, for a few steps, and then their own tests.
         */
        post: operations["try_custom"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/prefill-params": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Prefill
         * @description A value whose name marks it as a key or a password is hidden.
         */
        get: operations["get_prefill"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/prefill-params/{class_kind}/{class_name}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Class Prefill
         * @description By the class's name or by its type, however the file spells it.
         */
        get: operations["get_class_prefill"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
}
export type webhooks = Record<string, never>;
export interface components {
    schemas: {
        /** Account */
        Account: {
            /** Name */
            name: string;
            /** Admin */
            admin: boolean;
            quota: components["schemas"]["Quota"];
        };
        /** AccountWithToken */
        AccountWithToken: {
            /** Name */
            name: string;
            /** Admin */
            admin: boolean;
            quota: components["schemas"]["Quota"];
            /** Token */
            token: string;
        };
        /** ActionPlace */
        ActionPlace: {
            /** Arm */
            arm: string;
            /** Run */
            run: number;
            action: components["schemas"]["TimelineAction"];
        };
        /** Actor */
        Actor: {
            /** Id */
            id: string;
            /**
             * Kind
             * @enum {string}
             */
            kind: "principal" | "segment" | "news";
            /** Name */
            name: string;
            /** Node */
            node: string;
        };
        /**
         * Agreement
         * @description `low` and `high` are an interval of the mean, not percentiles of the runs.
         */
        Agreement: {
            /** Metric */
            metric: string;
            /** Arm */
            arm: string;
            /** Source */
            source: string;
            /** Expected Low */
            expected_low: number | null;
            /** Expected High */
            expected_high: number | null;
            /** Confidence */
            confidence: number;
            /** Mean */
            mean?: number | null;
            /** Low */
            low?: number | null;
            /** High */
            high?: number | null;
            /** Agrees */
            agrees?: boolean | null;
        };
        /** AnswerClaim */
        AnswerClaim: {
            /** Text */
            text: string;
            /**
             * Origin
             * @enum {string}
             */
            origin: "source" | "inferred" | "simulated";
            /** Cites */
            cites: string[];
            /**
             * By
             * @enum {string}
             */
            by: "code" | "model";
        };
        /**
         * Appraisal
         * @description How people take a text.
         */
        Appraisal: {
            /**
             * Stance
             * @description Where it means to pull: -1 against, 1 for.
             * @default 1
             */
            stance?: number;
            /**
             * Appeal
             * @description To each concern: 1 lands, -1 backfires.
             */
            appeal: {
                [key: string]: number;
            };
            /**
             * Doubt
             * @description How far each appeal may be off (standard deviation).
             * @default 0.15
             */
            doubt?: number;
            /**
             * Judged
             * @description A digest of what a model judged. Empty keeps your own figures.
             * @default
             */
            judged?: string;
        };
        /**
         * Arm
         * @description One option to compare with the baseline. `None` is for a model or a rule to fill in.
         */
        Arm: {
            /** Name */
            name: string;
            /**
             * Text
             * @description The statement, word for word. It may be empty.
             * @default
             */
            text?: string;
            /**
             * Speaker
             * @description The id of the principal who says it.
             */
            speaker?: string | null;
            /**
             * Platform
             * @description microblog, forum or both.
             * @default both
             * @enum {string}
             */
            platform?: "microblog" | "forum" | "both";
            /**
             * Round
             * @description When the statement and settings arrive, counted from 0.
             */
            round?: number | null;
            /**
             * Reach
             * @description The share of the crowd that hears it off the platforms.
             * @default 0.3
             */
            reach?: number;
            /**
             * Settings
             * @description Settings that this arm changes.
             * @default {}
             */
            settings?: {
                [key: string]: number;
            };
            /**
             * Draw
             * @description Times the usual reactions that its wording draws. It persuades no better.
             */
            draw?: number | null;
            appraisal?: components["schemas"]["StatementAppraisal"] | null;
            /**
             * News
             * @default []
             */
            news?: components["schemas"]["News"][];
            /**
             * Leaks
             * @default []
             */
            leaks?: components["schemas"]["Leak"][];
            /**
             * Promises
             * @default []
             */
            promises?: components["schemas"]["Promise"][];
        };
        /** ArmBands */
        ArmBands: {
            /** Arm */
            arm: string;
            /** Finished */
            finished: number;
            /** First Run */
            first_run: number | null;
            support: components["schemas"]["Curve"] | null;
            opposition: components["schemas"]["Curve"] | null;
        };
        /**
         * ArmComparison
         * @description The fields are those of `results.json`.
         */
        ArmComparison: {
            /** Answer */
            answer: string;
            /** Proposal */
            proposal: string;
            /** Arms */
            arms: {
                [key: string]: components["schemas"]["ArmSummary"];
            };
            decision: components["schemas"]["Decision"] | null;
            /** Metrics */
            metrics: {
                [key: string]: {
                    [key: string]: components["schemas"]["Range"];
                };
            };
            /** Contrasts */
            contrasts: components["schemas"]["Contrast"][];
            /** Objections */
            objections: components["schemas"]["RaisedObjection"][];
            /** Segments */
            segments: {
                [key: string]: components["schemas"]["SegmentBreakdown"];
            };
            /** Notable Runs */
            notable_runs: components["schemas"]["NotableRun"][];
            usage: components["schemas"]["Usage"];
        };
        /** ArmSummary */
        ArmSummary: {
            /**
             * Text
             * @default
             */
            text?: string;
            /** Speaker */
            speaker?: string | null;
            /** Round */
            round?: number | null;
            /** Identical To */
            identical_to: string | null;
            /** Voiced Turns */
            voiced_turns: number;
            /** Failed Turns */
            failed_turns: number;
        };
        /** AuditEntry */
        AuditEntry: {
            /**
             * Time
             * Format: date-time
             */
            time: string;
            /** User */
            user: string | null;
            /** Action */
            action: string;
            /** Target */
            target: string;
            /** Status */
            status: number | null;
            /** Detail */
            detail: string;
        };
        /** Bands */
        Bands: {
            /** Repeats */
            repeats: number;
            /** Rounds */
            rounds: number[];
            clock: components["schemas"]["Clock"];
            /** Arms */
            arms: components["schemas"]["ArmBands"][];
        };
        /** BulletsBlock */
        BulletsBlock: {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            kind: "bullets";
            /** Items */
            items: components["schemas"]["CitedText"][][];
        };
        /** Catalogue */
        Catalogue: {
            /** Env Modules */
            env_modules: components["schemas"]["ModuleForm"][];
            /** Agents */
            agents: components["schemas"]["ModuleForm"][];
            /** Warnings */
            warnings: string[];
        };
        /** Change */
        Change: {
            /**
             * Round
             * @description When the change takes effect, counted from 0.
             */
            round: number;
            /**
             * Settings
             * @description The settings that change.
             */
            settings: {
                [key: string]: number;
            };
        };
        /**
         * ChapterDraft
         * @description A chapter by a chat model. Its `title`, and each call's `reflection`, are unchecked.
         */
        ChapterDraft: {
            /** Number */
            number: number;
            /** Title */
            title: string;
            /** Aim */
            aim: string;
            /**
             * State
             * @enum {string}
             */
            state: "waiting" | "writing" | "written" | "empty";
            /** Attempt */
            attempt: number | null;
            /** Tool Calls */
            tool_calls: components["schemas"]["Turn"][];
            /** Claims */
            claims: components["schemas"]["CitedText"][];
            /** Dropped */
            dropped: number;
        };
        /** ChartFigure */
        ChartFigure: {
            /** Title */
            title: string;
            /** Chart */
            chart: string;
            caption: components["schemas"]["CitedText"] | null;
        };
        /** ChartsBlock */
        ChartsBlock: {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            kind: "charts";
            /** Figures */
            figures: components["schemas"]["ChartFigure"][];
        };
        /** Choice */
        Choice: {
            /**
             * Verdict
             * @enum {string}
             */
            verdict: "winner" | "too_close" | "identical" | "too_few_runs" | "too_many_failures";
            /** Winner */
            winner: string | null;
            /** Ranking */
            ranking: string[];
            /** Tied */
            tied: string[];
            /** Worse */
            worse: string[];
        };
        /** ChosenAgents */
        ChosenAgents: {
            /** Type */
            type: string;
            /**
             * Parameters
             * @default {}
             */
            parameters?: {
                [key: string]: components["schemas"]["JsonValue"];
            };
            /**
             * Count
             * @default 4
             */
            count?: number;
        };
        /** ChosenWorld */
        ChosenWorld: {
            /** Type */
            type: string;
            /**
             * Parameters
             * @default {}
             */
            parameters?: {
                [key: string]: components["schemas"]["JsonValue"];
            };
        };
        /** Citation */
        Citation: {
            /** Id */
            id: string;
            /**
             * Origin
             * @enum {string}
             */
            origin: "source" | "inferred" | "simulated";
            /** Assumed */
            assumed: boolean;
            /** Text */
            text: string;
            /** Cites */
            cites: string[];
            passage: components["schemas"]["PassagePlace"] | null;
            action: components["schemas"]["ActionPlace"] | null;
        };
        /** CiteTag */
        CiteTag: {
            /**
             * Mark
             * @enum {string}
             */
            mark: "source" | "given" | "inferred" | "assumed" | "simulated" | "measured";
            /** Label */
            label: string;
        };
        /** CitedClaim */
        CitedClaim: {
            /** Text */
            text: string;
            /** Cites */
            cites: string[];
            /**
             * By
             * @default code
             * @enum {string}
             */
            by?: "code" | "model";
        };
        /** CitedRow */
        CitedRow: {
            /** Cells */
            cells: components["schemas"]["TextSpan"][][];
            /** Cites */
            cites: string[];
        };
        /** CitedText */
        CitedText: {
            /** Spans */
            spans: components["schemas"]["TextSpan"][];
            /** Cites */
            cites: string[];
        };
        /** Claim */
        Claim: {
            /** Id */
            id: string;
            /** Text */
            text: string;
            /** Agenttype */
            agentType: string;
            /**
             * Kind
             * @default claim
             * @enum {string}
             */
            kind?: "claim" | "counterfactual";
            /** Entry */
            entry?: string | null;
            /**
             * Iteration
             * @default 1
             */
            iteration?: number;
            trial?: components["schemas"]["Trial"] | null;
            /** Digest */
            digest?: string | null;
            /**
             * Inputs
             * @default []
             */
            inputs?: components["schemas"]["Input"][];
            /**
             * Verdict
             * @enum {string}
             */
            verdict: "holds" | "fails" | "inconclusive" | "assumed" | "untestable";
            /** Reason */
            reason: string;
            /**
             * Arms
             * @default {}
             */
            arms?: {
                [key: string]: components["schemas"]["Interval"];
            };
            effect?: components["schemas"]["Interval"] | null;
            /**
             * Withdrawn
             * @default false
             */
            withdrawn?: boolean;
        };
        /** ClassPrefill */
        ClassPrefill: {
            /**
             * Success
             * @default true
             */
            success?: boolean;
            /**
             * Class Kind
             * @enum {string}
             */
            class_kind: "env_module" | "agent";
            /** Class Name */
            class_name: string;
            /** Params */
            params: {
                [key: string]: unknown;
            };
        };
        /** Cleaned */
        Cleaned: {
            /**
             * Success
             * @default true
             */
            success?: boolean;
            /** Removed Count */
            removed_count: number;
            /** Message */
            message: string;
        };
        /** Clock */
        Clock: {
            /**
             * Minutes Per Round
             * @description Simulated time in a round.
             * @default 60
             */
            minutes_per_round?: number;
            /**
             * Start Hour
             * @description Hour of the day at the first round.
             * @default 8
             */
            start_hour?: number;
        };
        /** CommandBlock */
        CommandBlock: {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            kind: "command";
            /** Line */
            line: string;
        };
        /** Concern */
        Concern: {
            /** Id */
            id: string;
            /** Name */
            name: string;
            /**
             * Want
             * @description What people with this concern hope for.
             */
            want: string;
            /**
             * Fear
             * @description What they dread.
             */
            fear: string;
        };
        /** Conflict */
        Conflict: {
            /** Type */
            type: string;
            /** Description */
            description: string;
            /**
             * Severity
             * @enum {string}
             */
            severity: "low" | "medium" | "high";
            /** Resolution */
            resolution: string;
            /** Involvedagents */
            involvedAgents: string[];
            /**
             * Iteration
             * @default 1
             */
            iteration?: number;
            /**
             * Open
             * @default false
             */
            open?: boolean;
            vote?: components["schemas"]["Roll"] | null;
            /** Claim */
            claim?: string | null;
        };
        /** Constant */
        Constant: {
            /**
             * Name
             * @description A constant of the platforms' mechanism.
             */
            name: string;
            /**
             * Narrowed
             * @description Whether the data told much about it.
             * @default true
             */
            narrowed?: boolean;
            /**
             * Draws
             * @description Its value in each draw; the constants' lists go together.
             */
            draws: number[];
        };
        /**
         * Contrast
         * @description A mean paired difference, with its 95% interval.
         */
        Contrast: {
            /** Metric */
            metric: string;
            /** Arm */
            arm: string;
            /** Against */
            against: string;
            /** Mean */
            mean: number;
            /** Low */
            low: number;
            /** High */
            high: number;
            /** Joint Low */
            joint_low: number;
            /** Joint High */
            joint_high: number;
            /** P Holm */
            p_holm: number;
            /** Won */
            won: number;
            /** Lost */
            lost: number;
            /** Identical */
            identical: boolean;
        };
        /**
         * Cost
         * @description Of what the folder still lacks. The totals are the sums of the stages.
         */
        Cost: {
            calls: components["schemas"]["Span_int_"];
            input_tokens: components["schemas"]["Span_int_"];
            output_tokens: components["schemas"]["Span_int_"];
            money: components["schemas"]["Span_float_"] | null;
            /**
             * Format
             * @default 1
             * @constant
             */
            format?: 1;
            /** Model */
            model: string;
            /** Mock */
            mock: boolean;
            /** Host */
            host: string | null;
            /** Leaves Machine */
            leaves_machine: boolean;
            /** Download Bytes */
            download_bytes: number;
            /** Stages */
            stages: {
                [key: string]: components["schemas"]["Estimate"];
            };
            /** Notes */
            notes: string[];
        };
        /**
         * Curve
         * @description A share of the crowd, at each of the bands' `rounds`.
         */
        Curve: {
            /** Mean */
            mean: number[];
            /** Low */
            low: number[];
            /** High */
            high: number[];
            /** Mean Low */
            mean_low: number[] | null;
            /** Mean High */
            mean_high: number[] | null;
        };
        /** CustomList */
        CustomList: {
            /**
             * Success
             * @default true
             */
            success?: boolean;
            /** Agents */
            agents: components["schemas"]["ModuleSummary"][];
            /** Envs */
            envs: components["schemas"]["ModuleSummary"][];
            /** Total Agents */
            total_agents: number;
            /** Total Envs */
            total_envs: number;
        };
        /** CustomStatus */
        CustomStatus: {
            /** Custom Dir Exists */
            custom_dir_exists: boolean;
            /** Agents Dir Exists */
            agents_dir_exists: boolean;
            /** Envs Dir Exists */
            envs_dir_exists: boolean;
            /** Agent Files Count */
            agent_files_count: number;
            /** Env Files Count */
            env_files_count: number;
            /** Registered Agents */
            registered_agents: number;
            /** Registered Envs */
            registered_envs: number;
        };
        /** Decision */
        Decision: {
            /**
             * Verdict
             * @enum {string}
             */
            verdict: "winner" | "too_close" | "identical" | "too_few_runs" | "too_many_failures";
            /** Winner */
            winner: string | null;
            /** Ranking */
            ranking: string[];
            /** Tied */
            tied: string[];
            /** Worse */
            worse: string[];
            /** Metric */
            metric: string;
            /** Comparisons */
            comparisons: number;
            /** Segments */
            segments: {
                [key: string]: components["schemas"]["Choice"];
            };
        };
        /** Diagnostic */
        Diagnostic: {
            /**
             * Module Kind
             * @enum {string}
             */
            module_kind: "env_module" | "agent";
            /** Module Path */
            module_path: string;
            /** File Path */
            file_path: string;
            /** Class Name */
            class_name: string | null;
            /** Accepted */
            accepted: boolean;
            /** Issues */
            issues: components["schemas"]["Issue"][];
            /** Metadata */
            metadata: {
                [key: string]: unknown;
            };
        };
        /**
         * Entry
         * @description One line of a job's log, which goes on from one sitting to the next.
         */
        Entry: {
            /** Number */
            number: number;
            /**
             * Time
             * Format: date-time
             */
            time: string;
            /** Stage */
            stage: ("evidence" | "cast" | "run" | "report") | null;
            /**
             * Kind
             * @enum {string}
             */
            kind: "state" | "stage" | "step" | "note" | "error";
            /** Text */
            text: string;
        };
        /** EntryUse */
        EntryUse: {
            /** Id */
            id: string;
            /** Agenttype */
            agentType: string;
            /**
             * Kind
             * @enum {string}
             */
            kind: "mechanism" | "case";
            /** Name */
            name: string;
            /** Finding */
            finding: string;
            /**
             * Layer
             * @enum {string}
             */
            layer: "overall" | "workflow" | "institutions" | "governance" | "culture" | "innovation" | "risks" | "metrics" | "optimization";
            source: components["schemas"]["Source"] | null;
            /** Matched */
            matched: string[];
            /**
             * Status
             * @default stands
             * @enum {string}
             */
            status?: "stands" | "revised" | "overruled";
        };
        /** Estimate */
        Estimate: {
            calls: components["schemas"]["Span_int_"];
            input_tokens: components["schemas"]["Span_int_"];
            output_tokens: components["schemas"]["Span_int_"];
            money: components["schemas"]["Span_float_"] | null;
        };
        /** Event */
        Event: {
            /**
             * Cites
             * @description Passages it rests on; none means assumed.
             * @default []
             */
            cites?: string[];
            /**
             * Round
             * @description When the news breaks, counted from 0.
             */
            round: number;
            /** Text */
            text: string;
            /**
             * Narrative
             * @description The narrative that the news feeds.
             */
            narrative: string;
            /**
             * Reach
             * @description The share of the crowd that hears it off the platforms.
             * @default 0.1
             */
            reach?: number;
        };
        /** Example */
        Example: {
            /** Theme */
            theme: string;
            /** Who */
            who: string;
            /** Name */
            name: string;
            /** Run */
            run: number;
            /** Answer */
            answer: string;
            /** Cites */
            cites: string[];
        };
        /**
         * Exchange
         * @description Only the field that `kind` names is filled.
         */
        Exchange: {
            /** Id */
            id: string;
            /**
             * Kind
             * @enum {string}
             */
            kind: "ask" | "interview" | "survey";
            /**
             * Asked
             * Format: date-time
             */
            asked: string;
            /** Study */
            study: string;
            /** Outdated */
            outdated: boolean;
            ask: components["schemas"]["folkmoot__api__asking__questions__Answer"] | null;
            interview: components["schemas"]["Interview"] | null;
            survey: components["schemas"]["Survey"] | null;
        };
        /**
         * Expectation
         * @description What a metric should come to. With neither `arm` nor `where`, in the baseline.
         */
        Expectation: {
            /** Metric */
            metric: string;
            /** Value */
            value: number | [
                number | null,
                number | null
            ];
            /**
             * Arm
             * @default
             */
            arm?: string;
            /** Where */
            where?: {
                [key: string]: unknown;
            };
            /**
             * Source
             * @default
             */
            source?: string;
        };
        /** ExpertOutput */
        ExpertOutput: {
            /** Agenttype */
            agentType: string;
            /** Conclusion */
            conclusion: string;
            /** Evidence */
            evidence: string[];
            /** Risks */
            risks: string[];
            /** Suggestions */
            suggestions: string[];
            /** Falsifiable */
            falsifiable: string[];
            /**
             * Entries
             * @default []
             */
            entries?: string[];
            /**
             * Frame
             * @default {}
             */
            frame?: {
                [key: string]: string | null;
            };
            /**
             * By
             * @default library
             * @enum {string}
             */
            by?: "library" | "model" | "mock";
            /**
             * Iteration
             * @default 1
             */
            iteration?: number;
        };
        /** Feature */
        Feature: {
            /** Name */
            name: string;
            /** Label */
            label: string;
            /** Present */
            present: boolean;
            /**
             * Part
             * @enum {string}
             */
            part: "assumptions" | "constraints" | "goals";
            /** Words */
            words: string;
        };
        /** FieldProblem */
        FieldProblem: {
            /** Field */
            field: string;
            /** Message */
            message: string;
        };
        /** Figure */
        Figure: {
            /** Name */
            name: string;
            /** Label */
            label: string;
            /** Value */
            value: number;
            /** Shown */
            shown: string;
            /**
             * Origin
             * @enum {string}
             */
            origin: "stated" | "worded" | "assumed";
            /**
             * Words
             * @default
             */
            words?: string;
        };
        /** FoldBlock */
        FoldBlock: {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            kind: "fold";
            /** Title */
            title: string;
            /** Blocks */
            blocks: (components["schemas"]["HeadingBlock"] | components["schemas"]["ParagraphBlock"] | components["schemas"]["BulletsBlock"] | components["schemas"]["TableBlock"] | components["schemas"]["VoiceBlock"] | components["schemas"]["ChartsBlock"] | components["schemas"]["CommandBlock"] | components["schemas"]["FoldBlock"])[];
        };
        /** FormField */
        FormField: {
            /** Name */
            name: string;
            /**
             * Widget
             * @enum {string}
             */
            widget: "integer" | "number" | "boolean" | "string" | "choice" | "group" | "json";
            /** Annotation */
            annotation: string;
            /** Description */
            description: string;
            default: components["schemas"]["JsonValue"];
            /** Required */
            required: boolean;
            /** Nullable */
            nullable: boolean;
            /** Seated */
            seated: boolean;
            /** Minimum */
            minimum: number | null;
            /** Maximum */
            maximum: number | null;
            /** Choices */
            choices: components["schemas"]["JsonValue"][];
            /** Fields */
            fields: components["schemas"]["FormField"][];
        };
        /**
         * Gap
         * @description An expert who failed.
         */
        Gap: {
            /** Agenttype */
            agentType: string;
            /** Reason */
            reason: string;
        };
        /** GraphEdge */
        GraphEdge: {
            /** Id */
            id: string;
            /** Source */
            source: string;
            /** Target */
            target: string;
            /** Type */
            type: string;
            /**
             * Origin
             * @enum {string}
             */
            origin: "source" | "inferred" | "simulated";
            /** Cites */
            cites: string[];
            /** Count */
            count: number;
        };
        /** GraphNode */
        GraphNode: {
            /** Id */
            id: string;
            /** Label */
            label: string;
            /**
             * Origin
             * @enum {string}
             */
            origin: "source" | "inferred" | "simulated";
            /** Kind */
            kind: ("person" | "organization" | "place" | "group" | "other") | ("proposal" | "segment" | "news");
            /** Type */
            type: string;
            /** Title */
            title: string;
            /** Aliases */
            aliases: string[];
            /** Mentions */
            mentions: number;
            /** Cites */
            cites: string[];
            /** Party */
            party: string | null;
            /** Stance */
            stance: number | null;
        };
        /** GraphView */
        GraphView: {
            /** Complete */
            complete: boolean;
            /** Nodes */
            nodes: components["schemas"]["GraphNode"][];
            /** Edges */
            edges: components["schemas"]["GraphEdge"][];
        };
        /** HeadingBlock */
        HeadingBlock: {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            kind: "heading";
            /** Text */
            text: string;
            /** Level */
            level: number;
        };
        /** Hypothesis */
        Hypothesis: {
            /** Assumptions */
            assumptions: string[];
            /**
             * Constraints
             * @default []
             */
            constraints?: string[];
            /** Goals */
            goals: string[];
        };
        /** HypothesisReading */
        HypothesisReading: {
            /** Figures */
            figures: components["schemas"]["Figure"][];
            /** Features */
            features: components["schemas"]["Feature"][];
            /** Missing */
            missing: string[];
            /** Unmatched */
            unmatched: string[];
        };
        /** InWorkspace */
        InWorkspace: {
            /** Workspace Path */
            workspace_path?: string | null;
        };
        /**
         * Input
         * @description A parameter of a claim's world, and where its value came from.
         */
        Input: {
            /** Name */
            name: string;
            value: components["schemas"]["JsonValue"];
            /**
             * Origin
             * @enum {string}
             */
            origin: "stated" | "worded" | "assumed" | "claim";
            /**
             * Words
             * @default []
             */
            words?: string[];
        };
        /** Interval */
        Interval: {
            /** Mean */
            mean: number;
            /** Low */
            low: number;
            /** High */
            high: number;
        };
        /** Interview */
        Interview: {
            /** Question */
            question: string;
            /** Answer */
            answer: string;
            /** Cites */
            cites: string[];
            /**
             * Origin
             * @default simulated
             * @constant
             */
            origin?: "simulated";
            /** Id */
            id: string | null;
            /** Who */
            who: string;
            /** Name */
            name: string;
            /** Segment */
            segment: string | null;
            /** Opinion */
            opinion: number;
            /** Arm */
            arm: string;
            /** Run */
            run: number;
            /** Round */
            round: number;
            /** Turn */
            turn: number;
            /** Warnings */
            warnings: string[];
            /** Heading */
            heading: string;
            /**
             * Language
             * @enum {string}
             */
            language: "en" | "zh";
            /** Model */
            model: string;
            /** Mock */
            mock: boolean;
        };
        /** InterviewQuestion */
        InterviewQuestion: {
            /** Question */
            question: string;
            /** Key */
            key?: string | null;
            /** Who */
            who: string;
            /** Arm */
            arm?: string | null;
            /** Run */
            run?: number | null;
            /** Round */
            round?: number | null;
            /**
             * Fresh
             * @default false
             */
            fresh?: boolean;
        };
        /** Issue */
        Issue: {
            /** Code */
            code: string;
            /** Message */
            message: string;
            /**
             * Severity
             * @enum {string}
             */
            severity: "error" | "warning";
            /**
             * Check
             * @default load
             */
            check?: string;
            /**
             * Details
             * @default {}
             */
            details?: {
                [key: string]: unknown;
            };
        };
        JsonValue: unknown;
        /** Leak */
        Leak: {
            /**
             * Secret
             * @description The narrative of the secret that gets out.
             */
            secret: string;
            /**
             * Round
             * @description When it gets out, counted from 0.
             */
            round: number;
            /**
             * By
             * @description The principal who lets it out.
             */
            by?: string | null;
            /**
             * To
             * @description Principals who are told in private. With none, it is published.
             * @default []
             */
            to?: string[];
        };
        /** Link */
        Link: {
            /** Link */
            link: string;
        };
        /** Metadata */
        Metadata: {
            /** Iterations */
            iterations: number;
            /** Confidence */
            confidence: number;
            /** Generatedat */
            generatedAt: string;
            /** Asked */
            asked: string[][];
            /** Confidenceterms */
            confidenceTerms: {
                [key: string]: number;
            };
            /**
             * Gaps
             * @default []
             */
            gaps?: components["schemas"]["Gap"][];
            /**
             * Language
             * @enum {string}
             */
            language: "en" | "zh";
            /** Model */
            model: string;
            /** Mock */
            mock: boolean;
            /** Seed */
            seed: number;
            /** Libraryversion */
            libraryVersion: string;
            /**
             * Calls
             * @default 0
             */
            calls?: number;
            /**
             * Notes
             * @default []
             */
            notes?: string[];
        };
        /** ModelHosts */
        ModelHosts: {
            /** Hosts */
            hosts: string[];
        };
        /** ModuleCheck */
        ModuleCheck: {
            /** Name */
            name: string;
            /**
             * Status
             * @enum {string}
             */
            status: "pass" | "fail" | "skip";
            /** Detail */
            detail: string;
        };
        /** ModuleForm */
        ModuleForm: {
            /** Type */
            type: string;
            /** Class Name */
            class_name: string;
            /** Description */
            description: string;
            /** Init Description */
            init_description: string;
            /** Is Custom */
            is_custom: boolean;
            /**
             * Has Prefill
             * @default false
             */
            has_prefill?: boolean;
            /** Source */
            source: string;
            /** Module Path */
            module_path?: string | null;
            /** File Path */
            file_path?: string | null;
            /**
             * Kind
             * @enum {string}
             */
            kind: "env_module" | "agent";
            /** Fields */
            fields: components["schemas"]["FormField"][];
            /** Tools */
            tools: {
                [key: string]: unknown;
            }[];
        };
        /** ModuleList */
        ModuleList: {
            /**
             * Success
             * @default true
             */
            success?: boolean;
            /** Env Modules */
            env_modules: {
                [key: string]: components["schemas"]["ModuleSummary"];
            };
            /** Agents */
            agents: {
                [key: string]: components["schemas"]["ModuleSummary"];
            };
            /** Env Module Count */
            env_module_count: number;
            /** Agent Count */
            agent_count: number;
            /** Warnings */
            warnings: string[];
        };
        /** ModuleSummary */
        ModuleSummary: {
            /** Type */
            type: string;
            /** Class Name */
            class_name: string;
            /** Description */
            description: string;
            /** Init Description */
            init_description: string;
            /** Is Custom */
            is_custom: boolean;
            /**
             * Has Prefill
             * @default false
             */
            has_prefill?: boolean;
            /** Source */
            source: string;
            /** Module Path */
            module_path?: string | null;
            /** File Path */
            file_path?: string | null;
        };
        /** Narrative */
        Narrative: {
            /**
             * Cites
             * @description Passages it rests on; none means assumed.
             * @default []
             */
            cites?: string[];
            /** Id */
            id: string;
            /** Name */
            name: string;
            /**
             * Text
             * @description The argument; verbatim where a passage is cited.
             */
            text: string;
            /**
             * Stance
             * @description Where it pulls: -1 against, 1 for.
             */
            stance: number;
            /**
             * Appeal
             * @description To each concern: 1 lands, -1 backfires.
             * @default {}
             */
            appeal?: {
                [key: string]: number;
            };
            /**
             * Doubt
             * @description How far each appeal may be off (standard deviation).
             * @default 0.15
             */
            doubt?: number;
            /**
             * Familiar
             * @description The share of the crowd that could raise it unprompted.
             * @default 0.1
             */
            familiar?: number;
            /**
             * Prompted By
             * @description A narrative that one must have met to think of this one.
             */
            prompted_by?: string | null;
            /**
             * Wording
             * @description Two wordings of one narrative are misjudged independently.
             */
            wording?: string | null;
            /**
             * Draw
             * @description Times the usual reactions that its wording draws. It persuades no better.
             */
            draw?: number | null;
        };
        /** Network */
        Network: {
            /**
             * File
             * @description An edge list in this folder. Once it is read, the study's copy of the graph.
             */
            file: string;
            /**
             * Groups
             * @description A file of accounts and their segments.
             */
            groups?: string | null;
            /**
             * Direction
             * @description forward (the first follows the second), backward or mutual.
             */
            direction?: ("forward" | "backward" | "mutual") | null;
            /**
             * Source
             * @description What the report calls the graph.
             * @default
             */
            source?: string;
            /** Packed */
            packed?: string | null;
        };
        /**
         * NewStudy
         * @description What is left out is as for `folkmoot run`.
         */
        NewStudy: {
            /** Files */
            files: string[];
            /** Question */
            question: string;
            /** Key */
            key?: string | null;
            /** Language */
            language?: ("en" | "zh") | null;
            /** Model */
            model?: string | null;
            /**
             * Voice
             * @default playbook
             * @enum {string}
             */
            voice?: "playbook" | "live";
            /**
             * Cast
             * @default 12
             */
            cast?: number;
            /** Crowd */
            crowd?: number | null;
            /** Rounds */
            rounds?: number | null;
            /** Repeats */
            repeats?: number | null;
            /** Seed */
            seed?: number | null;
            /** Max Calls */
            max_calls?: number | null;
        };
        /** NewUser */
        NewUser: {
            /** Admin */
            admin?: boolean | null;
            /** @default {} */
            quota?: components["schemas"]["QuotaChange"];
            /** Name */
            name: string;
        };
        /** News */
        News: {
            /**
             * Round
             * @description When the news breaks, counted from 0.
             */
            round: number;
            /** Text */
            text: string;
            /**
             * Reach
             * @description The share of the crowd that hears it off the platforms.
             * @default 0.3
             */
            reach?: number;
            appraisal?: components["schemas"]["Appraisal"] | null;
        };
        /** NotableRun */
        NotableRun: {
            /** Arm */
            arm: string;
            /** Role */
            role: string;
            /** Repeat */
            repeat: number;
            /** Actions */
            actions: string;
        };
        /** Objection */
        Objection: {
            /**
             * Sentence
             * @description The words of the statement that draw it.
             */
            sentence: string;
            /** Name */
            name: string;
            /**
             * Text
             * @description What people say against those words.
             */
            text: string;
            /**
             * Appeal
             * @description To each concern: 1 lands, -1 backfires.
             */
            appeal: {
                [key: string]: number;
            };
            /**
             * Familiar
             * @description The share of the statement's readers who could think of it.
             * @default 0.5
             */
            familiar?: number;
        };
        /** Observed */
        Observed: {
            /**
             * Source
             * @description Where the posts so far were read from.
             * @default
             */
            source?: string;
            /**
             * Minutes
             * @description From the first post to the latest.
             */
            minutes: number;
            /**
             * Posts
             * @description Posts in each equal part of that time.
             */
            posts: number[];
            /**
             * Audience
             * @description The real people for whom the crowd stands.
             */
            audience?: number | null;
            weighing?: components["schemas"]["Weighing"] | null;
        };
        /** OwnFile */
        OwnFile: {
            /**
             * Kind
             * @enum {string}
             */
            kind: "network" | "priors" | "past_tests";
            /**
             * File
             * Format: binary
             */
            file: string;
        };
        /**
         * OwnTables
         * @description To put into the scenario under the same names. Only that of the file's kind is given.
         */
        OwnTables: {
            network?: components["schemas"]["Network"] | null;
            /** Crowd */
            crowd?: number | null;
            priors?: components["schemas"]["Priors"] | null;
            past_tests?: components["schemas"]["PastTests"] | null;
        };
        /** Page[Account] */
        Page_Account_: {
            /** Items */
            items: components["schemas"]["Account"][];
            /** Total */
            total: number;
            /** Next Offset */
            next_offset: number | null;
        };
        /** Page[AuditEntry] */
        Page_AuditEntry_: {
            /** Items */
            items: components["schemas"]["AuditEntry"][];
            /** Total */
            total: number;
            /** Next Offset */
            next_offset: number | null;
        };
        /** Page[Exchange] */
        Page_Exchange_: {
            /** Items */
            items: components["schemas"]["Exchange"][];
            /** Total */
            total: number;
            /** Next Offset */
            next_offset: number | null;
        };
        /** Page[StudyStatus] */
        Page_StudyStatus_: {
            /** Items */
            items: components["schemas"]["StudyStatus"][];
            /** Total */
            total: number;
            /** Next Offset */
            next_offset: number | null;
        };
        /** Page[Work] */
        Page_Work_: {
            /** Items */
            items: components["schemas"]["Work"][];
            /** Total */
            total: number;
            /** Next Offset */
            next_offset: number | null;
        };
        /** PanelModel */
        PanelModel: {
            /**
             * Format
             * @default 1
             * @constant
             */
            format?: 1;
            hypothesis: components["schemas"]["Hypothesis"];
            /** Agentoutputs */
            agentOutputs: components["schemas"]["ExpertOutput"][];
            /** Conflicts */
            conflicts: components["schemas"]["Conflict"][];
            structure: components["schemas"]["Structure"];
            metadata: components["schemas"]["Metadata"];
            reading: components["schemas"]["HypothesisReading"];
            /** Claims */
            claims: components["schemas"]["Claim"][];
            /** Library */
            library: components["schemas"]["EntryUse"][];
        };
        /** PanelRequest */
        PanelRequest: {
            hypothesis: components["schemas"]["Hypothesis"];
            /**
             * Maxiterations
             * @default 3
             */
            maxIterations?: number;
            /**
             * Claims
             * @default []
             */
            claims?: (string | {
                [key: string]: components["schemas"]["JsonValue"];
            })[];
            /** Lang */
            lang?: ("en" | "zh") | null;
            /**
             * Seed
             * @default 0
             */
            seed?: number;
            /** Model */
            model?: string | null;
        };
        /** ParagraphBlock */
        ParagraphBlock: {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            kind: "paragraph";
            /**
             * Tone
             * @enum {string}
             */
            tone: "plain" | "verdict" | "aside" | "draft";
            /** Claims */
            claims: components["schemas"]["CitedText"][];
        };
        /** Parameter */
        Parameter: {
            /** Module */
            module: string;
            /** Name */
            name: string;
            value: components["schemas"]["JsonValue"];
            /** Origin */
            origin: string;
        };
        /** PassagePlace */
        PassagePlace: {
            /** Document */
            document: string;
            /** Page */
            page: number | null;
            /** Before */
            before: string;
            /** After */
            after: string;
        };
        /**
         * PastTests
         * @description The record of the tests to which each `draw` was fitted.
         */
        PastTests: {
            /**
             * Name
             * @description The file that they came from.
             */
            name: string;
            /**
             * Tests
             * @description How many tests it holds.
             */
            tests: number;
            /**
             * Digest
             * @description A digest of those tests.
             */
            digest: string;
            /**
             * Usual
             * @description The score that counts as a draw of 1: the narratives' mean.
             */
            usual?: number | null;
        };
        /** Play */
        Play: {
            /**
             * Move
             * @description post, reply, quote, repost, like, wait or leak.
             * @enum {string}
             */
            move: "post" | "reply" | "quote" | "repost" | "like" | "wait" | "leak";
            /**
             * Serves
             * @description How well the move meets each drive, or each agent that you add.
             */
            serves: {
                [key: string]: number;
            };
            /**
             * Narrative
             * @description What a post, reply or quote argues.
             */
            narrative?: string | null;
            /**
             * Line
             * @description Its words; the narrative's text if left out.
             * @default
             */
            line?: string;
        };
        /** PolicyDraft */
        PolicyDraft: {
            /** Document */
            document: string;
            /** Text */
            text: string;
        };
        /** Post */
        Post: {
            /**
             * Cites
             * @description Passages it rests on; none means assumed.
             * @default []
             */
            cites?: string[];
            /**
             * Author
             * @description A principal's id.
             */
            author: string;
            /** Narrative */
            narrative: string;
            /**
             * Text
             * @description Its words; the narrative's text if left out.
             * @default
             */
            text?: string;
            /**
             * Platform
             * @description microblog or forum.
             * @default microblog
             * @enum {string}
             */
            platform?: "microblog" | "forum";
            /**
             * Round
             * @description When it appears, counted from 0.
             * @default 0
             */
            round?: number;
        };
        /** PrefillFile */
        PrefillFile: {
            /**
             * Success
             * @default true
             */
            success?: boolean;
            /** Data */
            data: {
                [key: string]: unknown;
            };
        };
        /** Principal */
        Principal: {
            /**
             * Cites
             * @description Passages it rests on; none means assumed.
             * @default []
             */
            cites?: string[];
            /** Id */
            id: string;
            /** Name */
            name: string;
            /**
             * Kind
             * @default organization
             * @enum {string}
             */
            kind?: "person" | "organization" | "group";
            /**
             * Persona
             * @description Who they are.
             * @default
             */
            persona?: string;
            /**
             * Stance
             * @description -1 against, 1 for. The first cite shows it best.
             * @default 0
             */
            stance?: number;
            /**
             * Overruled
             * @description True once you have set the stance; it then cites no passage.
             */
            overruled?: boolean | null;
            /**
             * Following
             * @description The share of the crowd that follows them.
             * @default 0.02
             */
            following?: number;
            /**
             * Follows
             * @description Principals whom they watch.
             * @default []
             */
            follows?: string[];
            /**
             * Drives
             * @description Resting strength of persuade, defend, rally and caution.
             * @default {
             *       "persuade": 0.5,
             *       "defend": 0.5,
             *       "rally": 0.3,
             *       "caution": 0.5
             *     }
             */
            drives?: {
                [key: string]: number;
            };
            /**
             * Restraint
             * @description The share of a strong urge to defend that they hold back.
             * @default 0
             */
            restraint?: number;
            /**
             * Playbook
             * @default []
             */
            playbook?: components["schemas"]["Play"][];
            /** Mind */
            mind?: {
                [key: string]: unknown;
            } | null;
        };
        /** Priors */
        Priors: {
            /**
             * Source
             * @description The history that the constants were fitted on.
             * @default
             */
            source?: string;
            /**
             * Credit
             * @description Who gathered it, and its licence.
             * @default
             */
            credit?: string;
            /**
             * Cascades
             * @description How many cascades it held.
             * @default 0
             */
            cascades?: number;
            /**
             * Constants
             * @default []
             */
            constants?: components["schemas"]["Constant"][];
        };
        /** Problem */
        Problem: {
            /** Detail */
            detail: string;
            /** Code */
            code: string;
            /**
             * Fields
             * @default []
             */
            fields?: components["schemas"]["FieldProblem"][];
        };
        /** Promise */
        Promise: {
            /** Id */
            id: string;
            /**
             * By
             * @description The principal who makes the promise.
             */
            by: string;
            /**
             * Text
             * @description The promise, word for word.
             */
            text: string;
            /**
             * Round
             * @description When it is made, counted from 0.
             * @default 0
             */
            round?: number;
            /**
             * Due
             * @description The round in which it comes due.
             */
            due: number;
            /**
             * Kept
             * @description The chance that it is kept.
             */
            kept?: number | null;
            /**
             * Discloses
             * @description A secret: the promise is kept if they have published it by then.
             */
            discloses?: string | null;
            /**
             * Stake
             * @description How much it matters to people (assumed).
             * @default 0.5
             */
            stake?: number;
            /**
             * Concerns
             * @description The concerns that it touches; all of them if left out.
             * @default []
             */
            concerns?: string[];
            /**
             * Reach
             * @description The share of the crowd that hears how it ended, off the platforms.
             * @default 0.3
             */
            reach?: number;
        };
        /**
         * Provider
         * @description Its models are written `name:MODEL`, and the text goes to `host`.
         */
        Provider: {
            /** Name */
            name: string;
            /** Host */
            host: string;
        };
        /** Quota */
        Quota: {
            /**
             * Projects
             * @default 100
             */
            projects?: number;
            /**
             * Megabytes
             * @default 5000
             */
            megabytes?: number;
            /**
             * Jobs
             * @default 3
             */
            jobs?: number;
            /**
             * Calls
             * @default 5000
             */
            calls?: number;
        };
        /**
         * QuotaChange
         * @description What is left out stays.
         */
        QuotaChange: {
            /** Projects */
            projects?: number | null;
            /** Megabytes */
            megabytes?: number | null;
            /** Jobs */
            jobs?: number | null;
            /** Calls */
            calls?: number | null;
        };
        /** QuotaUsed */
        QuotaUsed: {
            /** Projects */
            projects: number;
            /** Megabytes */
            megabytes: number;
            /** Jobs */
            jobs: number;
        };
        /** RaisedObjection */
        RaisedObjection: {
            /** Arm */
            arm: string;
            /** Sentence */
            sentence: string;
            /** Name */
            name: string;
            /** Text */
            text: string;
            reach: components["schemas"]["Range"];
            carried: components["schemas"]["Range"];
            /** Raised By */
            raised_by: {
                [key: string]: components["schemas"]["Range"];
            };
        };
        /**
         * Range
         * @description The mean over runs, with their 5th and 95th percentiles.
         */
        Range: {
            /** Mean */
            mean: number;
            /** Low */
            low: number;
            /** High */
            high: number;
        };
        /** ReportLayout */
        ReportLayout: {
            /**
             * Format
             * @default 1
             * @constant
             */
            format?: 1;
            /** Study */
            study: string;
            /** Title */
            title: string;
            /** Language */
            language: string;
            /** Warning */
            warning: string;
            /** Mock */
            mock: boolean;
            byline: components["schemas"]["CitedText"];
            /** Sections */
            sections: components["schemas"]["ReportSection"][];
            /** Tags */
            tags: {
                [key: string]: components["schemas"]["CiteTag"];
            };
            /** Legend */
            legend: {
                [key: string]: string;
            };
        };
        /** ReportSection */
        ReportSection: {
            /** Title */
            title: string;
            /** Blocks */
            blocks: (components["schemas"]["HeadingBlock"] | components["schemas"]["ParagraphBlock"] | components["schemas"]["BulletsBlock"] | components["schemas"]["TableBlock"] | components["schemas"]["VoiceBlock"] | components["schemas"]["ChartsBlock"] | components["schemas"]["CommandBlock"] | components["schemas"]["FoldBlock"])[];
        };
        /** ReportView */
        ReportView: {
            layout: components["schemas"]["ReportLayout"] | null;
            /** Chapters */
            chapters: components["schemas"]["ChapterDraft"][];
        };
        /** Rescanned */
        Rescanned: {
            /**
             * Success
             * @default true
             */
            success?: boolean;
            scan_result: components["schemas"]["ScanResult"];
            /** Message */
            message: string;
        };
        /** Retry */
        Retry: {
            /** Attempt */
            attempt: number;
        };
        /**
         * Revisions
         * @description Each changes when its part may have, and so tells a reader when to ask again.
         */
        Revisions: {
            /** Graph */
            graph: string;
            /** Scenario */
            scenario: string;
            /** Runs */
            runs: string;
            /** Report */
            report: string;
            /** Exchanges */
            exchanges: string;
        };
        /**
         * Roll
         * @description The roll call on the motion that settles a conflict.
         */
        Roll: {
            /** Motion */
            motion: string;
            /** Mover */
            mover: string;
            /** Seconder */
            seconder: string;
            /** Ballots */
            ballots: {
                [key: string]: "aye" | "nay" | "abstain";
            };
            /** Weights */
            weights: {
                [key: string]: number;
            };
            /** Aye */
            aye: number;
            /** Nay */
            nay: number;
            /** Carried */
            carried: boolean;
        };
        /** RoundCounts */
        RoundCounts: {
            /** Round */
            round: number;
            /** Day */
            day: number;
            /** Time */
            time: string;
            /** Microblog */
            microblog: number;
            /** Forum */
            forum: number;
        };
        /** ScanResult */
        ScanResult: {
            /** Envs */
            envs: components["schemas"]["ModuleSummary"][];
            /** Agents */
            agents: components["schemas"]["ModuleSummary"][];
            /** Registration Error Count */
            registration_error_count: number;
        };
        /** Scanned */
        Scanned: {
            /**
             * Success
             * @default true
             */
            success?: boolean;
            /** Agents Found */
            agents_found: number;
            /** Envs Found */
            envs_found: number;
            /** Agents Generated */
            agents_generated: number;
            /** Envs Generated */
            envs_generated: number;
            /** Errors */
            errors: string[];
            /** Agent Diagnostics */
            agent_diagnostics: components["schemas"]["Diagnostic"][];
            /** Env Diagnostics */
            env_diagnostics: components["schemas"]["Diagnostic"][];
            /** Message */
            message: string;
        };
        /** Scenario */
        Scenario: {
            /**
             * Format
             * @default 1
             * @constant
             */
            format?: 1;
            /** Question */
            question: string;
            /**
             * Language
             * @description The report's language: en or zh.
             * @default en
             * @enum {string}
             */
            language?: "en" | "zh";
            /**
             * Proposal
             * @description To "support" is to be in favour of this.
             */
            proposal: string;
            /**
             * Proposal Cites
             * @description Passages that state the proposal.
             * @default []
             */
            proposal_cites?: string[];
            /**
             * Voice
             * @description What drives the principals: playbook, or live for a model.
             * @default playbook
             * @enum {string}
             */
            voice?: "playbook" | "live";
            /**
             * @default {
             *       "crowd": 10000,
             *       "rounds": 72,
             *       "repeats": 100,
             *       "seed": 0
             *     }
             */
            size?: components["schemas"]["Size"];
            /**
             * @default {
             *       "minutes_per_round": 60,
             *       "start_hour": 8
             *     }
             */
            clock?: components["schemas"]["Clock"];
            /**
             * @default {
             *       "activity": 0.5,
             *       "recency_weight": 0.4,
             *       "popularity_weight": 0.3,
             *       "relevance_weight": 0.3,
             *       "viral_threshold": 10,
             *       "echo_chamber": 0.5,
             *       "cross_posting": 0.2
             *     }
             */
            settings?: components["schemas"]["Settings"];
            /**
             * Concerns
             * @default []
             */
            concerns?: components["schemas"]["Concern"][];
            /** Segments */
            segments: components["schemas"]["Segment"][];
            /** Narratives */
            narratives: components["schemas"]["Narrative"][];
            /**
             * Principals
             * @default []
             */
            principals?: components["schemas"]["Principal"][];
            /**
             * Posts
             * @default []
             */
            posts?: components["schemas"]["Post"][];
            /**
             * Events
             * @default []
             */
            events?: components["schemas"]["Event"][];
            /**
             * Changes
             * @default []
             */
            changes?: components["schemas"]["Change"][];
            /**
             * Secrets
             * @default []
             */
            secrets?: components["schemas"]["Secret"][];
            /**
             * Promises
             * @default []
             */
            promises?: components["schemas"]["Promise"][];
            past_tests?: components["schemas"]["PastTests"] | null;
            /**
             * Splits
             * @default []
             */
            splits?: components["schemas"]["Split"][];
            /**
             * Arms
             * @default []
             */
            arms?: components["schemas"]["Arm"][];
            network?: components["schemas"]["Network"] | null;
            observed?: components["schemas"]["Observed"] | null;
            priors?: components["schemas"]["Priors"] | null;
        };
        /** ScenarioEdit */
        ScenarioEdit: {
            /** Revision */
            revision: string;
            /** Scenario */
            scenario: {
                /**
                 * Format
                 * @default 1
                 * @constant
                 */
                format?: 1;
                /** Question */
                question: string;
                /**
                 * Language
                 * @description The report's language: en or zh.
                 * @default en
                 * @enum {string}
                 */
                language?: "en" | "zh";
                /**
                 * Proposal
                 * @description To "support" is to be in favour of this.
                 */
                proposal: string;
                /**
                 * Proposal Cites
                 * @description Passages that state the proposal.
                 * @default []
                 */
                proposal_cites?: string[];
                /**
                 * Voice
                 * @description What drives the principals: playbook, or live for a model.
                 * @default playbook
                 * @enum {string}
                 */
                voice?: "playbook" | "live";
                /**
                 * @default {
                 *       "crowd": 10000,
                 *       "rounds": 72,
                 *       "repeats": 100,
                 *       "seed": 0
                 *     }
                 */
                size?: components["schemas"]["Size"];
                /**
                 * @default {
                 *       "minutes_per_round": 60,
                 *       "start_hour": 8
                 *     }
                 */
                clock?: components["schemas"]["Clock"];
                /**
                 * @default {
                 *       "activity": 0.5,
                 *       "recency_weight": 0.4,
                 *       "popularity_weight": 0.3,
                 *       "relevance_weight": 0.3,
                 *       "viral_threshold": 10,
                 *       "echo_chamber": 0.5,
                 *       "cross_posting": 0.2
                 *     }
                 */
                settings?: components["schemas"]["Settings"];
                /**
                 * Concerns
                 * @default []
                 */
                concerns?: components["schemas"]["Concern"][];
                /** Segments */
                segments: components["schemas"]["Segment"][];
                /** Narratives */
                narratives: components["schemas"]["Narrative"][];
                /**
                 * Principals
                 * @default []
                 */
                principals?: components["schemas"]["Principal"][];
                /**
                 * Posts
                 * @default []
                 */
                posts?: components["schemas"]["Post"][];
                /**
                 * Events
                 * @default []
                 */
                events?: components["schemas"]["Event"][];
                /**
                 * Changes
                 * @default []
                 */
                changes?: components["schemas"]["Change"][];
                /**
                 * Secrets
                 * @default []
                 */
                secrets?: components["schemas"]["Secret"][];
                /**
                 * Promises
                 * @default []
                 */
                promises?: components["schemas"]["Promise"][];
                past_tests?: components["schemas"]["PastTests"] | null;
                /**
                 * Splits
                 * @default []
                 */
                splits?: components["schemas"]["Split"][];
                /**
                 * Arms
                 * @default []
                 */
                arms?: components["schemas"]["Arm"][];
                network?: components["schemas"]["Network"] | null;
                observed?: components["schemas"]["Observed"] | null;
                priors?: components["schemas"]["Priors"] | null;
            };
        };
        /** ScenarioSheet */
        ScenarioSheet: {
            /** Revision */
            revision: string;
            scenario: components["schemas"]["Scenario"];
        };
        /** Seconds */
        Seconds: {
            /** Simulate */
            simulate: number;
        };
        /** Secret */
        Secret: {
            /**
             * Cites
             * @description Passages it rests on; none means assumed.
             * @default []
             */
            cites?: string[];
            /**
             * Narrative
             * @description The narrative whose text is the secret.
             */
            narrative: string;
            /**
             * Known To
             * @description Principals who know from the start.
             * @default []
             */
            known_to?: string[];
            /**
             * Embargo
             * @description The round in which it becomes news, unless it already has.
             */
            embargo?: number | null;
            /**
             * Reach
             * @description The share of the crowd that hears it off the platforms.
             * @default 0.3
             */
            reach?: number;
            /**
             * Giveaways
             * @description Words that alone give it away.
             * @default []
             */
            giveaways?: string[];
            /**
             * Also In
             * @description Other narratives that tell it, in other words.
             * @default []
             */
            also_in?: string[];
            /**
             * Told
             * @default []
             */
            told?: components["schemas"]["Told"][];
        };
        /** Segment */
        Segment: {
            /**
             * Cites
             * @description Passages it rests on; none means assumed.
             * @default []
             */
            cites?: string[];
            /** Id */
            id: string;
            /** Name */
            name: string;
            /**
             * Share
             * @description Of the crowd; shares are scaled to add up to 1.
             */
            share: number;
            /**
             * Leaning
             * @description Opinion at the start: -1 against, 1 for.
             * @default 0
             */
            leaning?: number;
            /**
             * Doubt
             * @description How far the leaning may be off (standard deviation).
             * @default 0.15
             */
            doubt?: number;
            /**
             * Voiced
             * @description Whether they speak in the documents.
             * @default false
             */
            voiced?: boolean;
            /**
             * Why
             * @description The reason for the leaning, as the report gives it.
             * @default
             */
            why?: string;
            /**
             * Concerns
             * @description How much each concern matters to them.
             * @default {}
             */
            concerns?: {
                [key: string]: number;
            };
            /**
             * Engagement
             * @description How closely they follow this matter.
             * @default 0.5
             */
            engagement?: number;
            /**
             * Rhythm
             * @description When online: daytime, early, evening, late or steady.
             * @default evening
             * @enum {string}
             */
            rhythm?: "daytime" | "early" | "evening" | "late" | "steady";
            /**
             * Forum Share
             * @description Their time on the forum, against the microblog.
             * @default 0.35
             */
            forum_share?: number;
        };
        /** SegmentBreakdown */
        SegmentBreakdown: {
            /** Name */
            name: string;
            /** Metrics */
            metrics: {
                [key: string]: {
                    [key: string]: components["schemas"]["Range"];
                };
            };
            /** Contrasts */
            contrasts: components["schemas"]["Contrast"][];
        };
        /** Sentence */
        Sentence: {
            /**
             * Text
             * @description One sentence of the statement, word for word.
             */
            text: string;
            /**
             * Reads As
             * @description What the sentence does.
             * @default []
             */
            reads_as?: string[];
            /**
             * Effect
             * @description 1 wins people over, -1 puts them off.
             * @default 0
             */
            effect?: number;
        };
        /** Session */
        Session: {
            /** Name */
            name: string;
            /** Admin */
            admin: boolean;
            quota: components["schemas"]["Quota"];
            /** Model */
            model: string;
            /** Providers */
            providers: components["schemas"]["Provider"][];
            /** Upload Megabytes */
            upload_megabytes: number;
            /** Has Workspace */
            has_workspace: boolean;
        };
        /** Settings */
        Settings: {
            /**
             * Activity
             * @description How often people open a platform.
             * @default 0.5
             */
            activity?: number;
            /**
             * Recency Weight
             * @description How much feeds favour new posts.
             * @default 0.4
             */
            recency_weight?: number;
            /**
             * Popularity Weight
             * @description How much feeds favour popular posts.
             * @default 0.3
             */
            popularity_weight?: number;
            /**
             * Relevance Weight
             * @description How much feeds favour the reader's concerns.
             * @default 0.3
             */
            relevance_weight?: number;
            /**
             * Viral Threshold
             * @description Reactions that make a post trend.
             * @default 10
             */
            viral_threshold?: number;
            /**
             * Echo Chamber
             * @description How much feeds favour posts one agrees with.
             * @default 0.5
             */
            echo_chamber?: number;
            /**
             * Cross Posting
             * @description How often a story is carried across platforms.
             * @default 0.2
             */
            cross_posting?: number;
        };
        /**
         * Shares
         * @description In the order of the options, with the 5th and 95th percentiles of the runs.
         */
        Shares: {
            /** Shares */
            shares: number[];
            /** Low */
            low: number[];
            /** High */
            high: number[];
            /** Runs */
            runs: number;
        };
        /** SignIn */
        SignIn: {
            /**
             * Token
             * @description A token, or the code of a link
             */
            token: string;
        };
        /** Size */
        Size: {
            /**
             * Crowd
             * @description People in the crowd.
             * @default 10000
             */
            crowd?: number;
            /**
             * Rounds
             * @description Rounds in each run.
             * @default 72
             */
            rounds?: number;
            /**
             * Repeats
             * @description Runs; each redraws the assumptions.
             * @default 100
             */
            repeats?: number;
            /**
             * Seed
             * @description The same seed gives the same numbers.
             * @default 0
             */
            seed?: number;
            /**
             * Until
             * @description Stop before `repeats`: once "decided", or within a margin such as 0.01.
             */
            until?: "decided" | number | null;
        };
        /** Source */
        Source: {
            /** Title */
            title: string;
            /**
             * Url
             * @default
             */
            url?: string;
        };
        /** Span[float] */
        Span_float_: {
            /** Low */
            low: number;
            /** High */
            high: number;
        };
        /** Span[int] */
        Span_int_: {
            /** Low */
            low: number;
            /** High */
            high: number;
        };
        /**
         * Spent
         * @description `calls` reached a model; `cached_calls` did not. `money` is `None` without prices.
         */
        Spent: {
            /**
             * Calls
             * @default 0
             */
            calls?: number;
            /**
             * Cached Calls
             * @default 0
             */
            cached_calls?: number;
            /**
             * Input Tokens
             * @default 0
             */
            input_tokens?: number;
            /**
             * Output Tokens
             * @default 0
             */
            output_tokens?: number;
            /** Money */
            money?: number | null;
        };
        /** Split */
        Split: {
            /**
             * Names
             * @description The names of someone who was wrongly taken for another.
             */
            names: string[];
        };
        /** StatementAppraisal */
        StatementAppraisal: {
            /**
             * Stance
             * @description Where it means to pull: -1 against, 1 for.
             * @default 1
             */
            stance?: number;
            /**
             * Appeal
             * @description To each concern: 1 lands, -1 backfires.
             */
            appeal: {
                [key: string]: number;
            };
            /**
             * Doubt
             * @description How far each appeal may be off (standard deviation).
             * @default 0.15
             */
            doubt?: number;
            /**
             * Judged
             * @description A digest of what a model judged. Empty keeps your own figures.
             * @default
             */
            judged?: string;
            /**
             * Sentences
             * @default []
             */
            sentences?: components["schemas"]["Sentence"][];
            /**
             * Objections
             * @default []
             */
            objections?: components["schemas"]["Objection"][];
        };
        /** Step */
        Step: {
            /** Task */
            task: string;
            /** Done */
            done: number;
            /** Total */
            total: number;
        };
        /** Stopping */
        Stopping: {
            /** Until */
            until: "decided" | number;
            /** Cap */
            cap: number;
            /** Repeats */
            repeats: number;
            /**
             * Reason
             * @enum {string}
             */
            reason: "decided" | "tied" | "narrow" | "cap";
            /** Metric */
            metric: string | null;
            /** Margin */
            margin: number | null;
            mean: components["schemas"]["Range"] | null;
        };
        /** Structure */
        Structure: {
            /** Overall */
            overall: string[];
            /** Workflow */
            workflow: string[];
            /** Institutions */
            institutions: string[];
            /** Governance */
            governance: string[];
            /** Culture */
            culture: string[];
            /** Innovation */
            innovation: string[];
            /** Risks */
            risks: string[];
            /** Metrics */
            metrics: string[];
            /** Optimization */
            optimization: string[];
        };
        /** StudyDocument */
        StudyDocument: {
            /** Name */
            name: string;
            /** Characters */
            characters: number;
            /** Language */
            language: string;
            /** Unread Pages */
            unread_pages: number[];
            /**
             * Ocr Pages
             * @default []
             */
            ocr_pages?: number[];
        };
        /** StudyQuestion */
        StudyQuestion: {
            /** Question */
            question: string;
            /** Key */
            key?: string | null;
        };
        /** StudyStatus */
        StudyStatus: {
            /** Question */
            question: string;
            /**
             * Language
             * @enum {string}
             */
            language: "en" | "zh";
            /** Model */
            model: string;
            /** Mock */
            mock: boolean;
            /** Documents */
            documents: components["schemas"]["StudyDocument"][];
            /**
             * State
             * @enum {string}
             */
            state: "draft" | "queued" | "running" | "ready" | "done" | "paused" | "stopped" | "interrupted" | "failed";
            /**
             * Stage
             * @enum {string}
             */
            stage: "evidence" | "cast" | "run" | "report";
            step: components["schemas"]["Step"] | null;
            /** Error */
            error: string | null;
            /** Answer */
            answer: string | null;
            /** Started */
            started: string | null;
            /** Ended */
            ended: string | null;
            /** Is Cast */
            is_cast: boolean;
            /** Has Report */
            has_report: boolean;
            /** Edited */
            edited: boolean;
            /** Can */
            can: ("read" | "edit" | "run" | "pause" | "stop" | "resume" | "inquire" | "retry" | "export")[];
            revisions: components["schemas"]["Revisions"];
            /** Id */
            id: string;
            /**
             * Created
             * Format: date-time
             */
            created: string;
        };
        /** Survey */
        Survey: {
            /**
             * Format
             * @default 1
             * @constant
             */
            format?: 1;
            /** Question */
            question: string;
            /**
             * Kind
             * @enum {string}
             */
            kind: "choice" | "scale" | "free";
            /** Options */
            options: string[];
            /** Segments */
            segments: {
                [key: string]: components["schemas"]["Shares"];
            };
            overall: components["schemas"]["Shares"];
            /** Overall Name */
            overall_name: string;
            /** Reading */
            reading: string;
            /** Read As */
            read_as: string[];
            /**
             * Bearing
             * @enum {string}
             */
            bearing: "direct" | "indirect" | "none";
            /** Warnings */
            warnings: string[];
            /** Examples */
            examples: components["schemas"]["Example"][];
            /** Cites */
            cites: string[];
            /**
             * Origin
             * @default simulated
             * @constant
             */
            origin?: "simulated";
            /** Arm */
            arm: string;
            /** Round */
            round: number;
            /** Heading */
            heading: string;
            /**
             * Language
             * @enum {string}
             */
            language: "en" | "zh";
            /** Model */
            model: string;
            /** Mock */
            mock: boolean;
        };
        /**
         * SurveyQuestion
         * @description A choice among `options`, a `scale`, or else free text.
         */
        SurveyQuestion: {
            /** Question */
            question: string;
            /** Key */
            key?: string | null;
            /**
             * Options
             * @default []
             */
            options?: string[];
            /** Scale */
            scale?: number | null;
            /** Ends */
            ends?: [
                string,
                string
            ] | null;
            /**
             * Segments
             * @default []
             */
            segments?: string[];
            /** Arm */
            arm?: string | null;
            /** Round */
            round?: number | null;
        };
        /** TableBlock */
        TableBlock: {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            kind: "table";
            /** Head */
            head: string[];
            /** Rows */
            rows: components["schemas"]["CitedRow"][];
            /** Wordy */
            wordy: boolean;
        };
        /**
         * Tally
         * @description The share of the agents who made a choice, or with no choice, the mean of their numbers.
         */
        Tally: {
            /** Question */
            question: string;
            /** Step */
            step: number;
            /** Choice */
            choice: string | null;
            /** Arms */
            arms: {
                [key: string]: components["schemas"]["WorldMetric"];
            };
        };
        /** TestRequest */
        TestRequest: {
            /** Workspace Path */
            workspace_path?: string | null;
            /** Module Kind */
            module_kind?: ("env_module" | "agent") | null;
            /** Module Class Name */
            module_class_name?: string | null;
        };
        /** TestResult */
        TestResult: {
            /**
             * Success
             * @default true
             */
            success?: boolean;
            /** Name */
            name: string;
            /** Module Kind */
            module_kind: ("env_module" | "agent") | null;
            /** Output */
            output: string;
            /** Error */
            error: string | null;
            /** Checks */
            checks: components["schemas"]["ModuleCheck"][];
            /**
             * Metadata
             * @default {}
             */
            metadata?: {
                [key: string]: unknown;
            };
        };
        /** Tested */
        Tested: {
            /**
             * Success
             * @default true
             */
            success?: boolean;
            /** Test Output */
            test_output: string;
            /** Error */
            error: string | null;
            /** Returncode */
            returncode: number;
            /** Results */
            results: components["schemas"]["TestResult"][];
            /** Total Tests */
            total_tests: number;
            /** Passed Tests */
            passed_tests: number;
            /** Failed Tests */
            failed_tests: number;
        };
        /** TextSpan */
        TextSpan: {
            /** Text */
            text: string;
            /**
             * Style
             * @enum {string}
             */
            style: "plain" | "name" | "range" | "aside" | "helps" | "hurts";
        };
        /** TimelineAction */
        TimelineAction: {
            /** Id */
            id: string;
            /** Row */
            row: number;
            /** Round */
            round: number;
            /** Day */
            day: number;
            /** Time */
            time: string;
            /**
             * Platform
             * @enum {string}
             */
            platform: "microblog" | "forum";
            /**
             * Move
             * @enum {string}
             */
            move: "post" | "reply" | "repost" | "quote" | "like" | "dislike" | "follow" | "mute" | "search";
            /** Who */
            who: string;
            /** Person */
            person: number | null;
            /** To */
            to: string | null;
            /** Answers */
            answers: string | null;
            /** Argument */
            argument: string | null;
            /** Text */
            text: string | null;
            /** Reactions */
            reactions: number;
        };
        /** TimelinePage */
        TimelinePage: {
            /** Offset */
            offset: number;
            /** Total */
            total: number;
            /** Items */
            items: components["schemas"]["TimelineAction"][];
        };
        /** TimelineSummary */
        TimelineSummary: {
            /** Arm */
            arm: string;
            /** Run */
            run: number;
            /** Total */
            total: number;
            /** Rounds */
            rounds: components["schemas"]["RoundCounts"][];
            /** Moves */
            moves: {
                [key: string]: {
                    [key: string]: number;
                };
            };
            /** Actors */
            actors: components["schemas"]["Actor"][];
        };
        /** Told */
        Told: {
            /**
             * Round
             * @description When they are told, counted from 0.
             */
            round: number;
            /**
             * By
             * @description The principal who tells them.
             */
            by?: string | null;
            /**
             * To
             * @description The principals who are told.
             */
            to: string[];
        };
        /**
         * ToolCall
         * @description A tool reads the arguments that it knows. An empty one is left out.
         */
        ToolCall: {
            /**
             * Tool
             * @enum {string}
             */
            tool: "insight" | "panorama" | "search" | "interview" | "count";
            /**
             * Queries
             * @default []
             */
            queries?: string[];
            /**
             * Arm
             * @default
             */
            arm?: string;
            /**
             * Who
             * @default
             */
            who?: string;
            /**
             * To
             * @default
             */
            to?: string;
            /**
             * Move
             * @default
             */
            move?: string;
            /**
             * By
             * @default
             */
            by?: string;
        };
        /**
         * Trial
         * @description All that is frozen before a claim runs.
         */
        Trial: {
            /** World */
            world: string;
            /** Arms */
            arms: {
                [key: string]: {
                    [key: string]: components["schemas"]["JsonValue"];
                };
            };
            /** Metric */
            metric: string;
            /**
             * Direction
             * @enum {string}
             */
            direction: "higher" | "lower" | "above" | "below";
            /** Threshold */
            threshold: number;
            /**
             * Relative
             * @default false
             */
            relative?: boolean;
            /** Steps */
            steps: number;
            /** Repeats */
            repeats: number;
            /** Seed */
            seed: number;
        };
        /** Turn */
        Turn: {
            /** Reflection */
            reflection: string;
            call: components["schemas"]["ToolCall"];
            /**
             * Found
             * @default []
             */
            found?: string[];
            /**
             * Error
             * @default
             */
            error?: string;
        };
        /**
         * Usage
         * @description What this invocation spent, in all and by stage.
         */
        Usage: {
            /**
             * Calls
             * @default 0
             */
            calls?: number;
            /**
             * Cached Calls
             * @default 0
             */
            cached_calls?: number;
            /**
             * Input Tokens
             * @default 0
             */
            input_tokens?: number;
            /**
             * Output Tokens
             * @default 0
             */
            output_tokens?: number;
            /** Money */
            money?: number | null;
            /**
             * Failed Calls
             * @default 0
             */
            failed_calls?: number;
            /** Stages */
            stages?: {
                [key: string]: components["schemas"]["Spent"];
            };
        };
        /** UserChange */
        UserChange: {
            /** Admin */
            admin?: boolean | null;
            /** @default {} */
            quota?: components["schemas"]["QuotaChange"];
        };
        /** Verdict */
        Verdict: {
            /** Success */
            success: boolean;
            /**
             * Errors
             * @default []
             */
            errors?: string[];
            /**
             * Warnings
             * @default []
             */
            warnings?: string[];
            /** Config */
            config?: {
                [key: string]: unknown;
            } | null;
        };
        /** VoiceBlock */
        VoiceBlock: {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            kind: "voice";
            /** Side */
            side: string;
            /** Speakers */
            speakers: components["schemas"]["CitedRow"][];
            passage: components["schemas"]["CitedRow"] | null;
        };
        /**
         * Weighing
         * @description Trial runs of the first hours, each with its own draw of the assumptions.
         */
        Weighing: {
            /**
             * Judged
             * @description A digest of what was tried. After an edit it is done again.
             */
            judged: string;
            /**
             * Tried
             * @description Draws of the assumptions that were tried.
             */
            tried: number;
            /**
             * Fewest
             * @description Posts in the quietest trial, for this audience.
             */
            fewest: number;
            /**
             * Most
             * @description Posts in the busiest.
             */
            most: number;
            /**
             * Kept
             * @description The trials that came close, each as often as its weight.
             */
            kept: number[];
        };
        /** Work */
        Work: {
            /** Id */
            id: string;
            /** Title */
            title: string;
            /**
             * Created
             * Format: date-time
             */
            created: string;
            /**
             * State
             * @enum {string}
             */
            state: "queued" | "running" | "done" | "failed" | "paused" | "cancelled" | "interrupted";
            /** Model */
            model: string | null;
            step: components["schemas"]["Step"] | null;
            /** Notes */
            notes: string[];
            /** Answer */
            answer: string | null;
            /** Error */
            error: string | null;
        };
        /** WorldArm */
        WorldArm: {
            /** Base */
            base: string;
            /** Changes */
            changes: {
                [key: string]: string;
            };
            /** Point */
            point: {
                [key: string]: string;
            };
        };
        /**
         * WorldContrast
         * @description As a scenario's contrast, but one pair of runs gives no interval: a metric has no bounds.
         */
        WorldContrast: {
            /** Metric */
            metric: string;
            /** Arm */
            arm: string;
            /** Against */
            against: string;
            /** Mean */
            mean: number;
            /** Low */
            low: number | null;
            /** High */
            high: number | null;
            /** Joint Low */
            joint_low: number | null;
            /** Joint High */
            joint_high: number | null;
            /** P Holm */
            p_holm: number;
            /** Won */
            won: number;
            /** Lost */
            lost: number;
            /** Identical */
            identical: boolean;
        };
        /** WorldMetric */
        WorldMetric: {
            /** Mean */
            mean: number;
            /** Low */
            low: number;
            /** High */
            high: number;
            /** Runs */
            runs: (number | null)[];
        };
        /** WorldRequest */
        WorldRequest: {
            /** Env Modules */
            env_modules: components["schemas"]["ChosenWorld"][];
            /** Agents */
            agents: components["schemas"]["ChosenAgents"][];
            /**
             * Steps
             * @default 20
             */
            steps?: number;
            /** Repeats */
            repeats?: number | null;
            /**
             * Seed
             * @default 0
             */
            seed?: number;
            /**
             * Arms
             * @default {}
             */
            arms?: {
                [key: string]: {
                    [key: string]: boolean | number | string | null;
                };
            };
            /**
             * Sweep
             * @default {}
             */
            sweep?: {
                [key: string]: (boolean | number | string | null)[];
            };
            /**
             * Lang
             * @default en
             * @enum {string}
             */
            lang?: "en" | "zh";
            /**
             * Title
             * @default
             */
            title?: string;
            /**
             * Expected
             * @default []
             */
            expected?: components["schemas"]["Expectation"][];
            /** Model */
            model?: string | null;
        };
        /** WorldResults */
        WorldResults: {
            /**
             * Format
             * @default 1
             * @constant
             */
            format?: 1;
            /**
             * Kind
             * @default world
             * @constant
             */
            kind?: "world";
            /** Question */
            question: string;
            /**
             * Language
             * @enum {string}
             */
            language: "en" | "zh";
            /** Model */
            model: string;
            /** Mock */
            mock: boolean;
            /** Answer */
            answer: string;
            /** Seed */
            seed: number;
            /** Settings */
            settings: {
                [key: string]: number | string;
            };
            /** Parameters */
            parameters: components["schemas"]["Parameter"][];
            /** Arms */
            arms: {
                [key: string]: components["schemas"]["WorldArm"];
            };
            /** Sweep */
            sweep: {
                [key: string]: string[];
            };
            /** Metrics */
            metrics: {
                [key: string]: {
                    [key: string]: components["schemas"]["WorldMetric"];
                };
            };
            /** Contrasts */
            contrasts: components["schemas"]["WorldContrast"][];
            stopping?: components["schemas"]["Stopping"] | null;
            /** Expected */
            expected?: components["schemas"]["Agreement"][];
            /** Tool Calls */
            tool_calls: {
                [key: string]: {
                    [key: string]: components["schemas"]["WorldMetric"];
                };
            };
            /** Questionnaires */
            questionnaires: components["schemas"]["Tally"][];
            /** Answers */
            answers: components["schemas"]["folkmoot__study__worlds__outcome__Answer"][];
            /** Acted By */
            acted_by: {
                [key: string]: number[];
            };
            /** Notes */
            notes: string[];
            /** Claims */
            claims: components["schemas"]["CitedClaim"][];
            usage: components["schemas"]["Usage"];
            /** Agent Steps */
            agent_steps: number;
            seconds: components["schemas"]["Seconds"];
        };
        /** Answer */
        folkmoot__api__asking__questions__Answer: {
            /** Question */
            question: string;
            /** Answer */
            answer: string;
            /** Cites */
            cites: string[];
            /** Answered */
            answered: boolean;
            /** Claims */
            claims: components["schemas"]["AnswerClaim"][];
            /**
             * Language
             * @enum {string}
             */
            language: "en" | "zh";
            /** Model */
            model: string;
            /** Mock */
            mock: boolean;
            /** Tool Calls */
            tool_calls: components["schemas"]["Turn"][];
            /** Dropped */
            dropped: number;
            usage: components["schemas"]["Usage"];
        };
        /**
         * Answer
         * @description The reply to an `ask`, an `intervene`, or one agent's to one question of a questionnaire.
         */
        folkmoot__study__worlds__outcome__Answer: {
            /** Step */
            step: number;
            /** Kind */
            kind: string;
            /** Prompt */
            prompt: string;
            /** Text */
            text: string;
            /** By */
            by: string;
            value?: components["schemas"]["JsonValue"];
            /** Agent Id */
            agent_id?: number | null;
            /** Questionnaire Id */
            questionnaire_id?: string | null;
            /** Question Id */
            question_id?: string | null;
            /** Applied */
            applied?: boolean | null;
            /** Choices */
            choices?: string[];
        };
    };
    responses: never;
    parameters: never;
    requestBodies: never;
    headers: never;
    pathItems: never;
}
export type $defs = Record<string, never>;
export interface operations {
    health: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        [key: string]: string;
                    };
                };
            };
        };
    };
    get_session: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Session"];
                };
            };
            /** @description The cause, and the mend */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The cause, and the mend */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    sign_in: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["SignIn"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Session"];
                };
            };
            /** @description The cause, and the mend */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The cause, and the mend */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    sign_out: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description The cause, and the mend */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The cause, and the mend */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_usage: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["QuotaUsed"];
                };
            };
            /** @description The cause, and the mend */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The cause, and the mend */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_users: {
        parameters: {
            query?: {
                offset?: number;
                limit?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_Account_"];
                };
            };
            /** @description The cause, and the mend */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The cause, and the mend */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    add_user: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewUser"];
            };
        };
        responses: {
            /** @description Successful Response */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["AccountWithToken"];
                };
            };
            /** @description The cause, and the mend */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The cause, and the mend */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    remove_user: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description The cause, and the mend */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The cause, and the mend */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    change_user: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["UserChange"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Account"];
                };
            };
            /** @description The cause, and the mend */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The cause, and the mend */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    renew_token: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["AccountWithToken"];
                };
            };
            /** @description The cause, and the mend */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The cause, and the mend */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    make_link: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Link"];
                };
            };
            /** @description The cause, and the mend */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The cause, and the mend */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_model_hosts: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ModelHosts"];
                };
            };
            /** @description The cause, and the mend */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The cause, and the mend */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    set_model_hosts: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ModelHosts"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ModelHosts"];
                };
            };
            /** @description The cause, and the mend */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The cause, and the mend */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_audit: {
        parameters: {
            query?: {
                offset?: number;
                limit?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_AuditEntry_"];
                };
            };
            /** @description The cause, and the mend */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The cause, and the mend */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_studies: {
        parameters: {
            query?: {
                offset?: number;
                limit?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_StudyStatus_"];
                };
            };
            /** @description The cause, and the mend */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The cause, and the mend */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    create_study: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "multipart/form-data": components["schemas"]["NewStudy"];
            };
        };
        responses: {
            /** @description Successful Response */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["StudyStatus"];
                };
            };
            /** @description The cause, and the mend */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The cause, and the mend */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_study: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                project_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["StudyStatus"];
                };
            };
            /** @description The cause, and the mend */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The cause, and the mend */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    delete_study: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                project_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description The cause, and the mend */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The cause, and the mend */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    export_study: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                project_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description The cause, and the mend */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The cause, and the mend */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    read_study: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                project_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["StudyStatus"];
                };
            };
            /** @description The cause, and the mend */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The cause, and the mend */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    run_study: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                project_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["StudyStatus"];
                };
            };
            /** @description The cause, and the mend */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The cause, and the mend */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    pause_study: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                project_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["StudyStatus"];
                };
            };
            /** @description The cause, and the mend */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The cause, and the mend */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    stop_study: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                project_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["StudyStatus"];
                };
            };
            /** @description The cause, and the mend */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The cause, and the mend */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    resume_study: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                project_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["StudyStatus"];
                };
            };
            /** @description The cause, and the mend */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The cause, and the mend */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_study_cost: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                project_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Cost"];
                };
            };
            /** @description The cause, and the mend */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The cause, and the mend */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_study_log: {
        parameters: {
            query?: {
                /** @description The last number that you have. */
                after?: number;
                limit?: number;
                stage?: ("evidence" | "cast" | "run" | "report") | null;
            };
            header?: never;
            path: {
                project_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Entry"][];
                };
            };
            /** @description The cause, and the mend */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The cause, and the mend */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    follow_study: {
        parameters: {
            query?: {
                /** @description The last number that you have. */
                after?: number;
                /** @description Go on while no work is under way. */
                stay?: boolean;
            };
            header?: {
                "last-event-id"?: number;
            };
            path: {
                project_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/event-stream": string;
                };
            };
            /** @description The cause, and the mend */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/event-stream": components["schemas"]["Problem"];
                };
            };
            /** @description The cause, and the mend */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/event-stream": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_study_graph: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                project_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["GraphView"];
                };
            };
            /** @description The cause, and the mend */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The cause, and the mend */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_study_scenario: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                project_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ScenarioSheet"];
                };
            };
            /** @description The cause, and the mend */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The cause, and the mend */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    save_study_scenario: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                project_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ScenarioEdit"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ScenarioSheet"];
                };
            };
            /** @description The cause, and the mend */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The cause, and the mend */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_study_drafts: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                project_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PolicyDraft"][];
                };
            };
            /** @description The cause, and the mend */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The cause, and the mend */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    upload_study_data: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                project_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "multipart/form-data": components["schemas"]["OwnFile"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["OwnTables"];
                };
            };
            /** @description The cause, and the mend */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The cause, and the mend */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_study_bands: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                project_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Bands"];
                };
            };
            /** @description The cause, and the mend */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The cause, and the mend */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_study_timeline: {
        parameters: {
            query?: {
                arm?: string;
                run?: number;
            };
            header?: never;
            path: {
                project_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TimelineSummary"];
                };
            };
            /** @description The cause, and the mend */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The cause, and the mend */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_study_actions: {
        parameters: {
            query?: {
                move?: ("post" | "reply" | "repost" | "quote" | "like" | "dislike" | "follow" | "mute" | "search")[] | null;
                platform?: ("microblog" | "forum") | null;
                who?: string | null;
                to?: string | null;
                person?: number | null;
                since?: number | null;
                until?: number | null;
                around?: number | null;
                arm?: string;
                run?: number;
                offset?: number;
                limit?: number;
            };
            header?: never;
            path: {
                project_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TimelinePage"];
                };
            };
            /** @description The cause, and the mend */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The cause, and the mend */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_study_overlay: {
        parameters: {
            query?: {
                until?: number | null;
                limit?: number;
                arm?: string;
                run?: number;
            };
            header?: never;
            path: {
                project_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["GraphView"];
                };
            };
            /** @description The cause, and the mend */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The cause, and the mend */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_study_report: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                project_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ReportView"];
                };
            };
            /** @description The cause, and the mend */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The cause, and the mend */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    retry_study_chapter: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                number: number;
                project_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Retry"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["StudyStatus"];
                };
            };
            /** @description The cause, and the mend */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The cause, and the mend */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_study_chart: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                name: string;
                project_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description The cause, and the mend */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The cause, and the mend */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_study_comparison: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                project_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ArmComparison"];
                };
            };
            /** @description The cause, and the mend */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The cause, and the mend */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_study_citation: {
        parameters: {
            query: {
                id: string;
            };
            header?: never;
            path: {
                project_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Citation"];
                };
            };
            /** @description The cause, and the mend */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The cause, and the mend */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    download_study_file: {
        parameters: {
            query?: {
                download?: boolean;
            };
            header?: never;
            path: {
                name: "report.html" | "report.md" | "results.json" | "scenario.toml";
                project_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description The cause, and the mend */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The cause, and the mend */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    ask_study: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                project_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["StudyQuestion"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Exchange"];
                };
            };
            /** @description The cause, and the mend */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The cause, and the mend */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    interview_in_study: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                project_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["InterviewQuestion"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Exchange"];
                };
            };
            /** @description The cause, and the mend */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The cause, and the mend */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    survey_in_study: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                project_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["SurveyQuestion"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Exchange"];
                };
            };
            /** @description The cause, and the mend */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The cause, and the mend */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_study_exchanges: {
        parameters: {
            query?: {
                kind?: ("ask" | "interview" | "survey") | null;
                offset?: number;
                limit?: number;
            };
            header?: never;
            path: {
                project_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_Exchange_"];
                };
            };
            /** @description The cause, and the mend */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The cause, and the mend */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    download_study_survey: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                survey_id: string;
                project_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description The cause, and the mend */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The cause, and the mend */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_modules: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Catalogue"];
                };
            };
            /** @description The cause, and the mend */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The cause, and the mend */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    validate_world: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["WorldRequest"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Verdict"];
                };
            };
            /** @description The cause, and the mend */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The cause, and the mend */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_worlds: {
        parameters: {
            query?: {
                offset?: number;
                limit?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_Work_"];
                };
            };
            /** @description The cause, and the mend */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The cause, and the mend */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    start_world: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["WorldRequest"];
            };
        };
        responses: {
            /** @description Successful Response */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Work"];
                };
            };
            /** @description The cause, and the mend */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The cause, and the mend */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_world_result: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                project_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["WorldResults"];
                };
            };
            /** @description The cause, and the mend */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The cause, and the mend */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_world: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                project_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Work"];
                };
            };
            /** @description The cause, and the mend */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The cause, and the mend */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    delete_world: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                project_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description The cause, and the mend */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The cause, and the mend */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    follow_world: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                project_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/event-stream": string;
                };
            };
            /** @description The cause, and the mend */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/event-stream": components["schemas"]["Problem"];
                };
            };
            /** @description The cause, and the mend */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/event-stream": components["schemas"]["Problem"];
                };
            };
        };
    };
    stop_world: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                project_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Work"];
                };
            };
            /** @description The cause, and the mend */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The cause, and the mend */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    resume_world: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                project_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Work"];
                };
            };
            /** @description The cause, and the mend */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The cause, and the mend */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_world_report: {
        parameters: {
            query?: {
                format?: "html" | "md";
                download?: boolean;
            };
            header?: never;
            path: {
                project_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description The cause, and the mend */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The cause, and the mend */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_panels: {
        parameters: {
            query?: {
                offset?: number;
                limit?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_Work_"];
                };
            };
            /** @description The cause, and the mend */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The cause, and the mend */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    start_panel: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["PanelRequest"];
            };
        };
        responses: {
            /** @description Successful Response */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Work"];
                };
            };
            /** @description The cause, and the mend */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The cause, and the mend */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_panel_result: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                project_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PanelModel"];
                };
            };
            /** @description The cause, and the mend */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The cause, and the mend */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_panel: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                project_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Work"];
                };
            };
            /** @description The cause, and the mend */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The cause, and the mend */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    delete_panel: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                project_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description The cause, and the mend */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The cause, and the mend */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    follow_panel: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                project_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/event-stream": string;
                };
            };
            /** @description The cause, and the mend */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/event-stream": components["schemas"]["Problem"];
                };
            };
            /** @description The cause, and the mend */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/event-stream": components["schemas"]["Problem"];
                };
            };
        };
    };
    stop_panel: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                project_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Work"];
                };
            };
            /** @description The cause, and the mend */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The cause, and the mend */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    resume_panel: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                project_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Work"];
                };
            };
            /** @description The cause, and the mend */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The cause, and the mend */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_panel_report: {
        parameters: {
            query?: {
                format?: "html" | "md";
                download?: boolean;
            };
            header?: never;
            path: {
                project_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description The cause, and the mend */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The cause, and the mend */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_classes: {
        parameters: {
            query?: {
                workspace_path?: string | null;
                include_custom?: boolean;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ModuleList"];
                };
            };
            /** @description The cause, and the mend */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The cause, and the mend */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_custom: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["CustomList"];
                };
            };
            /** @description The cause, and the mend */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The cause, and the mend */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_custom_status: {
        parameters: {
            query?: {
                workspace_path?: string | null;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["CustomStatus"];
                };
            };
            /** @description The cause, and the mend */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The cause, and the mend */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    scan_custom: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["InWorkspace"] | null;
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Scanned"];
                };
            };
            /** @description The cause, and the mend */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The cause, and the mend */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    rescan_custom: {
        parameters: {
            query?: {
                workspace_path?: string | null;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["InWorkspace"] | null;
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Rescanned"];
                };
            };
            /** @description The cause, and the mend */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The cause, and the mend */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    clean_custom: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["InWorkspace"] | null;
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Cleaned"];
                };
            };
            /** @description The cause, and the mend */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The cause, and the mend */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    try_custom: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["TestRequest"] | null;
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Tested"];
                };
            };
            /** @description The cause, and the mend */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The cause, and the mend */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_prefill: {
        parameters: {
            query?: {
                workspace_path?: string | null;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PrefillFile"];
                };
            };
            /** @description The cause, and the mend */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The cause, and the mend */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_class_prefill: {
        parameters: {
            query?: {
                workspace_path?: string | null;
            };
            header?: never;
            path: {
                class_kind: "env_module" | "agent";
                class_name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ClassPrefill"];
                };
            };
            /** @description The cause, and the mend */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description The cause, and the mend */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
}
