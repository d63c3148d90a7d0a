apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: workspaces.app.terraform.io
spec:
  group: app.terraform.io
  scope: Namespaced
  names: {kind: Workspace, listKind: WorkspaceList, plural: workspaces, singular: workspace}
  versions:
    - name: v1alpha2
      served: true
      storage: true
      subresources: {status: {}}
      additionalPrinterColumns:
        - {name: Ready, type: string, jsonPath: '.status.conditions[?(@.type=="Ready")].status'}
        - {name: Reason, type: string, jsonPath: '.status.conditions[?(@.type=="Ready")].reason'}
        - {name: Workspace ID, type: string, jsonPath: .status.workspaceID}
        - {name: Run, type: string, jsonPath: .status.runStatus.status}
        - {name: Age, type: date, jsonPath: .metadata.creationTimestamp}
      schema:
        openAPIV3Schema:
          description: A workspace in HCP Terraform. What a list leaves out is deleted from the workspace.
          type: object
          required: [spec]
          properties:
            spec:
              type: object
              required: [organization, token, name]
              properties:
                organization: {type: string}
                token:
                  description: The API token, in a Secret of this namespace.
                  type: object
                  required: [secretKeyRef]
                  properties:
                    secretKeyRef:
                      type: object
                      required: [name, key]
                      properties:
                        name: {type: string}
                        key: {type: string}
                        optional: {type: boolean}
                name:
                  description: The name on the server. Changing it renames the workspace.
                  type: string
                description: {type: string}
                workingDirectory: {type: string}
                applyMethod:
                  description: Whether a person confirms each run, as by default.
                  type: string
                  enum: [manual, auto]
                applyRunTrigger:
                  description: The same, for runs that a run trigger queues.
                  type: string
                  enum: [manual, auto]
                allowDestroyPlan:
                  description: True by default, and needed by the deletion policy destroy.
                  type: boolean
                executionMode: {type: string, enum: [remote, local, agent]}
                agentPool:
                  description: By id or by name. Goes with the execution mode agent.
                  type: object
                  properties: {id: {type: string}, name: {type: string}}
                terraformVersion:
                  description: If left out, the workspace keeps the version that it has.
                  type: string
                project:
                  description: By id or by name. If left out, the organization's default project.
                  type: object
                  properties: {id: {type: string}, name: {type: string}}
                tags: {type: array, items: {type: string}}
                terraformVariables:
                  description: Each has a value or a valueFrom. Only those marked sensitive are hidden on the server.
                  type: array
                  items:
                    type: object
                    required: [name]
                    properties:
                      name: {type: string}
                      description: {type: string}
                      hcl: {type: boolean}
                      sensitive: {type: boolean}
                      value: {type: string}
                      valueFrom:
                        type: object
                        properties:
                          configMapKeyRef:
                            type: object
                            required: [name, key]
                            properties:
                              name: {type: string}
                              key: {type: string}
                              optional: {type: boolean}
                          secretKeyRef:
                            type: object
                            required: [name, key]
                            properties:
                              name: {type: string}
                              key: {type: string}
                              optional: {type: boolean}
                environmentVariables:
                  description: As terraformVariables.
                  type: array
                  items:
                    type: object
                    required: [name]
                    properties:
                      name: {type: string}
                      description: {type: string}
                      hcl: {type: boolean}
                      sensitive: {type: boolean}
                      value: {type: string}
                      valueFrom:
                        type: object
                        properties:
                          configMapKeyRef:
                            type: object
                            required: [name, key]
                            properties:
                              name: {type: string}
                              key: {type: string}
                              optional: {type: boolean}
                          secretKeyRef:
                            type: object
                            required: [name, key]
                            properties:
                              name: {type: string}
                              key: {type: string}
                              optional: {type: boolean}
                variableSets:
                  description: Sets that others attach are kept.
                  type: array
                  items: {type: object, properties: {id: {type: string}, name: {type: string}}}
                teamAccess:
                  type: array
                  items:
                    type: object
                    required: [team, access]
                    properties:
                      team: {type: object, properties: {id: {type: string}, name: {type: string}}}
                      access: {type: string, enum: [read, plan, write, admin, custom]}
                      custom:
                        type: object
                        properties:
                          runs: {type: string}
                          variables: {type: string}
                          stateVersions: {type: string}
                          sentinel: {type: string}
                          runTasks: {type: boolean}
                          workspaceLocking: {type: boolean}
                runTriggers:
                  description: An apply in any of these workspaces queues a run in this one.
                  type: array
                  items: {type: object, properties: {id: {type: string}, name: {type: string}}}
                runTasks:
                  type: array
                  items:
                    type: object
                    properties:
                      id: {type: string}
                      name: {type: string}
                      enforcementLevel: {type: string, enum: [advisory, mandatory]}
                      stage: {type: string}
                remoteStateSharing:
                  type: object
                  properties:
                    allWorkspaces: {type: boolean}
                    workspaces:
                      type: array
                      items: {type: object, properties: {id: {type: string}, name: {type: string}}}
                sshKey: {type: object, properties: {id: {type: string}, name: {type: string}}}
                versionControl:
                  type: object
                  properties:
                    oAuthTokenID: {type: string}
                    repository: {type: string}
                    branch: {type: string}
                    speculativePlans: {type: boolean}
                    enableFileTriggers: {type: boolean}
                    triggerPatterns: {type: array, items: {type: string}}
                    triggerPrefixes: {type: array, items: {type: string}}
                notifications:
                  type: array
                  items:
                    type: object
                    required: [name, type]
                    properties:
                      name: {type: string}
                      type: {type: string, enum: [email, generic, microsoft-teams, slack]}
                      enabled: {type: boolean}
                      url: {type: string}
                      token: {type: string}
                      triggers: {type: array, items: {type: string}}
                      emailAddresses: {type: array, items: {type: string}}
                      emailUsers: {type: array, items: {type: string}}
                deletionPolicy:
                  description: What deleting this object does on the server. By default, nothing.
                  type: string
                  enum: [retain, soft, destroy, force]
            status:
              description: Other fields are kept, so that nothing is lost in a move from HashiCorp's operator.
              type: object
              x-kubernetes-preserve-unknown-fields: true
              properties:
                observedGeneration: {type: integer}
                conditions:
                  type: array
                  items:
                    type: object
                    required: [type, status]
                    properties:
                      type: {type: string}
                      status: {type: string}
                      reason: {type: string}
                      message: {type: string}
                      observedGeneration: {type: integer}
                      lastTransitionTime: {type: string, format: date-time}
                workspaceID: {type: string}
                terraformVersion: {type: string}
                runStatus:
                  description: The current run.
                  type: object
                  x-kubernetes-preserve-unknown-fields: true
                  properties:
                    id: {type: string}
                    status: {type: string}
                plan:
                  description: The last speculative plan that was requested.
                  type: object
                  x-kubernetes-preserve-unknown-fields: true
                  properties:
                    id: {type: string}
                    status: {type: string}
                destroyRunID: {type: string}
