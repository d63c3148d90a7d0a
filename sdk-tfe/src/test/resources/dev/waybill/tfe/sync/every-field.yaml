# Specs that between them set every field of the operator's CRDs, for HcpCrdFieldsConformanceTest.
# It edits a text by turning "one" into "two" and 1 into 2, so every free text holds one of those.
Workspace:
- name: demo-one
  description: one
  workingDirectory: one
  applyMethod: auto
  applyRunTrigger: auto
  allowDestroyPlan: true
  deletionPolicy: retain
  executionMode: remote
  terraformVersion: 1.9.1
  project: {name: project-one}
  sshKey: {name: key-one}
  tags: [one]
  variableSets: [{name: set-one}, {id: varset-one}]
  runTriggers: [{name: source-one}, {id: ws-one}]
  runTasks: [{name: check-one, enforcementLevel: advisory, stage: post_plan}, {id: task-one}]
  remoteStateSharing: {workspaces: [{name: reader-one}, {id: ws-readerone}]}
  teamAccess:
  - {team: {id: team-one}, access: read}
  - team: {name: developers-one}
    access: custom
    custom: {runs: read, variables: none, stateVersions: none, sentinel: none, runTasks: false, workspaceLocking: false}
  versionControl:
    oAuthTokenID: ot-one
    repository: acme/one
    branch: one
    speculativePlans: true
    enableFileTriggers: true
    triggerPatterns: [one/*]
- name: demo
  workingDirectory: live
  executionMode: agent
  agentPool: {name: pool-one}
  project: {id: prj-one}
  sshKey: {id: sshkey-one}
  remoteStateSharing: {allWorkspaces: true}
  versionControl: {oAuthTokenID: ot-one, repository: acme/one, enableFileTriggers: true, triggerPrefixes: [one]}
- name: demo
  executionMode: agent
  agentPool: {id: apool-one}
  versionControl: {oAuthTokenID: ot-one, repository: acme/one, enableFileTriggers: false}
  notifications:
  - {name: chat-one, type: slack, enabled: false, url: "https://chat.invalid/one", triggers: ["run:errored"]}
  - {name: hook, type: generic, url: "https://hooks.invalid/", token: one}
  - {name: mail, type: email, emailAddresses: [one@example.com], emailUsers: [user-one@example.com]}
- name: demo
  terraformVariables: &variables
  - {name: plain_one, value: one, description: one, hcl: false, sensitive: false}
  - {name: mapped, valueFrom: {configMapKeyRef: {name: one, key: one}}}
  - {name: hidden, valueFrom: {secretKeyRef: {name: one, key: one}}}
  - {name: unmapped, valueFrom: {configMapKeyRef: {name: absent, key: any, optional: true}}}
  - {name: missing, valueFrom: {secretKeyRef: {name: absent, key: any, optional: true}}}
  environmentVariables: *variables

Project:
- name: demo-one
  deletionPolicy: retain
  teamAccess:
  - {team: {id: team-one}, access: read}
  - team: {name: developers-one}
    access: custom
    custom:
      projectAccess: read
      teamManagement: none
      runs: read
      sentinelMocks: none
      stateVersions: none
      variables: none
      createWorkspace: false
      deleteWorkspace: false
      moveWorkspace: false
      lockWorkspace: false
      runTasks: false

Module:
- name: one
  module: {source: acme/one/aws, version: 1.0.0}
  workspace: {name: one}
  variables: [{name: one}]
  outputs: [{name: one, sensitive: false}]
  restartedAt: one
  deletionPolicy: retain
  destroyOnDeletion: false
- {module: {source: acme/one/aws}, workspace: {id: ws-one}}

AgentPool:
- name: one
  agentTokens: [{name: one}]
  deletionPolicy: retain
  agentDeployment:
    replicas: 1
    labels: {tier: one}
    annotations: {note: one}
    spec: {containers: [{name: agent}]}
  autoscaling:
    minReplicas: 0
    maxReplicas: 1
    cooldownPeriodSeconds: 1
    cooldownPeriod: {scaleUpSeconds: 1, scaleDownSeconds: 1}
    targetWorkspaces: [{id: ws-one}, {name: one}, {wildcardName: "one-*"}]

AgentToken:
- {agentPool: {name: one}, agentTokens: [{name: one}], secretName: one, managementPolicy: merge, deletionPolicy: retain}
- {agentPool: {id: apool-one}, agentTokens: [{name: one}], secretName: one}

RunsCollector:
- agentPool: {name: one}
- agentPool: {id: apool-one}
