apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: projects.app.terraform.io
spec:
  group: app.terraform.io
  scope: Namespaced
  names: {kind: Project, listKind: ProjectList, plural: projects, singular: project}
  versions:
    - name: v1alpha2
      served: true
      storage: true
      subresources: {status: {}}
      additionalPrinterColumns:
        - {name: Ready, type: string, jsonPath: '.status.conditions[?(@.type=="Ready")].status'}
        - {name: Reason, type: string, jsonPath: '.status.conditions[?(@.type=="Ready")].reason'}
        - {name: Project ID, type: string, jsonPath: .status.id}
        - {name: Age, type: date, jsonPath: .metadata.creationTimestamp}
      schema:
        openAPIV3Schema:
          description: A project in HCP Terraform. Team access that is not listed is withdrawn.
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
                  description: The name on the server. Changing it renames the project.
                  type: string
                teamAccess:
                  type: array
                  items:
                    type: object
                    required: [team, access]
                    properties:
                      team: {type: object, properties: {id: {type: string}, name: {type: string}}}
                      access: {type: string, enum: [read, write, maintain, admin, custom]}
                      custom:
                        type: object
                        properties:
                          projectAccess: {type: string}
                          teamManagement: {type: string}
                          runs: {type: string}
                          sentinelMocks: {type: string}
                          stateVersions: {type: string}
                          variables: {type: string}
                          createWorkspace: {type: boolean}
                          deleteWorkspace: {type: boolean}
                          moveWorkspace: {type: boolean}
                          lockWorkspace: {type: boolean}
                          runTasks: {type: boolean}
                deletionPolicy:
                  description: With soft, deleting this object deletes the project once it is empty.
                  type: string
                  enum: [retain, soft]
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
                id: {type: string}
                name: {type: string}
