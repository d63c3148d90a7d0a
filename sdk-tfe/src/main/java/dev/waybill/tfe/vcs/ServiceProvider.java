package dev.waybill.tfe.vcs;

import dev.waybill.core.Choice;

/** A version control product. */
public final class ServiceProvider extends Choice {
    /** GitHub's own service. */
    public static final ServiceProvider GITHUB = of("github");

    /** GitHub Enterprise Server. */
    public static final ServiceProvider GITHUB_ENTERPRISE = of("github_enterprise");

    /** GitLab's own service. */
    public static final ServiceProvider GITLAB_HOSTED = of("gitlab_hosted");

    /** A self-managed GitLab Community Edition. */
    public static final ServiceProvider GITLAB_COMMUNITY_EDITION = of("gitlab_community_edition");

    /** A self-managed GitLab Enterprise Edition. */
    public static final ServiceProvider GITLAB_ENTERPRISE_EDITION = of("gitlab_enterprise_edition");

    /** Bitbucket Cloud. */
    public static final ServiceProvider BITBUCKET_HOSTED = of("bitbucket_hosted");

    /** Bitbucket Data Center. */
    public static final ServiceProvider BITBUCKET_DATA_CENTER = of("bitbucket_data_center");

    /** Bitbucket Server, the forerunner of Data Center. */
    public static final ServiceProvider BITBUCKET_SERVER = of("bitbucket_server");

    /** Early releases of Bitbucket Server. */
    public static final ServiceProvider BITBUCKET_SERVER_LEGACY = of("bitbucket_server_legacy");

    /** Azure DevOps Services. */
    public static final ServiceProvider ADO_SERVICES = of("ado_services");

    /** Azure DevOps Server. */
    public static final ServiceProvider ADO_SERVER = of("ado_server");

    private ServiceProvider(String value) {
        super(value);
    }

    /** Takes a value as the API spells it, whether or not it has a constant. */
    public static ServiceProvider of(String value) {
        return new ServiceProvider(value);
    }
}
