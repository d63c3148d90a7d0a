package dev.waybill.testkit.internal.tfe;

import dev.waybill.core.FileSet;
import dev.waybill.core.internal.SlashPaths;
import java.util.Map;

/** What a run is to do, fixed when it is created, so that it can be read without the world's lock. */
public final class Job {
    final Archive archive;
    final String workingDirectory;
    final Map<String, String> environment;
    final boolean structuredLog;
    final Attributes options = new Attributes();

    private final String workspaceName;
    private final Map<String, String> variables;

    Job(Resource workspace, Archive archive, Attributes options, Map<String, String> runVariables) {
        this.archive = archive;
        this.workspaceName = workspace.name();
        this.workingDirectory = directory(workspace.text("working-directory"));
        this.variables = Variables.inForce(workspace, "terraform", runVariables);
        this.environment = Variables.inForce(workspace, "env", Map.of());
        this.structuredLog = workspace.flag("structured-run-output-enabled");
        this.options.values.putAll(options.values);
    }

    /** A directory from the configuration's root, as a prefix of paths: empty for the root, else ending in a slash. */
    static String directory(String path) {
        String clean = SlashPaths.clean("/" + path).substring(1);
        return clean.isEmpty() ? "" : clean + "/";
    }

    public String workspaceName() {
        return workspaceName;
    }

    public boolean isDestroy() {
        return options.flag("is-destroy");
    }

    public FileSet files() {
        return archive.files(workingDirectory);
    }

    public Map<String, String> variables() {
        return variables;
    }
}
