package dev.waybill.kubernetes.internal.hcp;

import dev.waybill.kubernetes.internal.cluster.Watched;
import io.fabric8.kubernetes.model.annotation.Group;
import io.fabric8.kubernetes.model.annotation.Kind;
import io.fabric8.kubernetes.model.annotation.Plural;
import io.fabric8.kubernetes.model.annotation.Version;

/** The classes by which the Operator SDK knows the kinds. */
public final class HcpObjects {
    static final String GROUP = "app.terraform.io";
    private static final String VERSION = "v1alpha2";

    private HcpObjects() {}

    @Group(GROUP)
    @Version(VERSION)
    @Kind("Workspace")
    @Plural("workspaces")
    public static final class WorkspaceObject extends Watched {
        private static final long serialVersionUID = 1L;
    }

    @Group(GROUP)
    @Version(VERSION)
    @Kind("Project")
    @Plural("projects")
    public static final class ProjectObject extends Watched {
        private static final long serialVersionUID = 1L;
    }

    @Group(GROUP)
    @Version(VERSION)
    @Kind("Module")
    @Plural("modules")
    public static final class ModuleObject extends Watched {
        private static final long serialVersionUID = 1L;
    }

    @Group(GROUP)
    @Version(VERSION)
    @Kind("AgentPool")
    @Plural("agentpools")
    public static final class AgentPoolObject extends Watched {
        private static final long serialVersionUID = 1L;
    }

    @Group(GROUP)
    @Version(VERSION)
    @Kind("AgentToken")
    @Plural("agenttokens")
    public static final class AgentTokenObject extends Watched {
        private static final long serialVersionUID = 1L;
    }

    @Group(GROUP)
    @Version(VERSION)
    @Kind("RunsCollector")
    @Plural("runscollectors")
    public static final class RunsCollectorObject extends Watched {
        private static final long serialVersionUID = 1L;
    }
}
